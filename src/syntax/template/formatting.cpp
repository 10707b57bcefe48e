#include <fmt/format.h>

#include "syntax/template/budget.hpp"
#include "syntax/template/operators.hpp"

namespace varsolve {
namespace {

/// Python's format specifications are fmt's too.
std::string format_value(const Value& value, const std::string& spec) {
    if (const DictData* object = value.as_dict(); object != nullptr && spec.starts_with('%')) {
        const auto method = object->get("strftime");
        if (method && method->as_function() != nullptr)
            return (*method->as_function())({{spec}}).str();
    }
    for (std::string_view rest = spec; !rest.empty(); rest.remove_prefix(1)) {
        const auto width = rest.substr(0, rest.find_first_not_of("0123456789"));
        if (width.size() > 4) throw not_supported("a format wider than 9999");
    }
    const std::string pattern = "{:" + spec + "}";
    std::string text;
    try {
        if (spec.empty() || !value.number()) {
            text = fmt::format(fmt::runtime(pattern), value.str());
        } else if (value.is_float() || has_text("efg", spec.substr(spec.size() - 1))) {
            text = fmt::format(fmt::runtime(pattern), *value.number());
        } else {
            text = fmt::format(fmt::runtime(pattern), *value.integer());
        }
    } catch (const fmt::format_error&) {
        throw type_error(fmt::format("the format `{}` does not fit {}", spec, value.type_name()));
    }
    Budget::spend_bytes(text.size());
    return text;
}

std::string format_conversion(std::string flags, char conversion, const Value& value) {
    const bool left = flags.starts_with('-');
    if (left) flags[0] = '<';
    if (conversion == 's' || conversion == 'r') {
        return format_value(conversion == 's' ? value.str() : value.repr(),
                            left ? flags : ">" + flags);
    }
    const Value number = value.undefined() != nullptr ? Value(0) : value;
    if (!number.number()) {
        throw type_error(fmt::format("%{} needs a number, not {}", conversion, value.type_name()));
    }
    if (conversion != 'd' && conversion != 'i') return format_value(number, flags + conversion);
    return format_value(to_integer(number).value_or(0), flags + 'd');
}

}  // namespace

std::string percent_format(std::string_view pattern, const Value& values) {
    const auto* tuple = values.as_list();
    const Values given = tuple != nullptr && tuple->tuple ? elements_of(values) : Values{values};
    std::size_t used = 0;
    std::string result;
    for (std::size_t at = 0; (at = pattern.find('%')) != std::string_view::npos;) {
        result += pattern.substr(0, at);
        pattern.remove_prefix(at + 1);
        std::optional<Value> value;
        if (const auto close = pattern.find(')');
            pattern.starts_with('(') && close != std::string_view::npos) {
            value = item_of(values, pattern.substr(1, close - 1));
            if (!value) throw type_error("the format names a value that is not given");
            pattern.remove_prefix(close + 1);
        }
        const std::size_t end = pattern.find_first_not_of("-+ #.0123456789");
        if (end == std::string_view::npos) throw type_error("the format is incomplete");
        if (pattern[end] == '%') {
            result += '%';
        } else {
            if (!value && used == given.size()) throw type_error("the format needs more values");
            result += format_conversion(std::string(pattern.substr(0, end)), pattern[end],
                                        value ? *value : given[used++]);
        }
        pattern.remove_prefix(end + 1);
    }
    if (used < given.size() && values.as_dict() == nullptr) {
        throw type_error("the format does not use all its values");
    }
    return result.append(pattern);
}

std::string brace_format(std::string_view pattern, const Arguments& arguments) {
    std::size_t next = 0;
    std::string result;
    for (std::size_t at = 0; (at = pattern.find_first_of("{}")) != std::string_view::npos;) {
        result += pattern.substr(0, at);
        pattern.remove_prefix(at);
        if (pattern.size() > 1 && pattern[0] == pattern[1]) {
            result += pattern[0];
            pattern.remove_prefix(2);
            continue;
        }
        const std::size_t close = pattern.find('}');
        if (close == 0 || close == std::string_view::npos)
            throw type_error("a brace in the format has no pair");
        const std::string_view field = pattern.substr(1, close - 1);
        const std::string_view name = field.substr(0, field.find(':'));
        if (!std::ranges::all_of(name, is_word))
            throw not_supported(fmt::format("the format field `{}`", field));
        const std::size_t index = name.empty() ? next++ : parse_integer(name).value_or(-1);
        const std::string spec(field.substr(std::min(field.size(), name.size() + 1)));
        result += format_value(arguments.at(index, name), spec);
        pattern.remove_prefix(close + 1);
    }
    return result.append(pattern);
}

}  // namespace varsolve
