#include "syntax/template/filters.hpp"

#include <charconv>
#include <cmath>

#include "syntax/template/budget.hpp"
#include "syntax/template/operators.hpp"

namespace varsolve {
namespace {

/// Python's int(text, base).
std::optional<std::int64_t> integer_in_base(std::string_view written, std::int64_t base) {
    const std::string lower = to_lower(trim(written));
    std::string_view text = lower;
    const bool is_negative = text.starts_with('-');
    if (is_negative || text.starts_with('+')) text.remove_prefix(1);
    for (const auto& [prefix, own] : {std::pair("0x", 16), {"0o", 8}, {"0b", 2}}) {
        if (!text.starts_with(prefix) || (base != 0 && base != own)) continue;
        text.remove_prefix(2);
        base = own;
        break;
    }
    if (base < 2 || base > 36 || text.starts_with('-')) return std::nullopt;
    const std::string digits = replace_all(text, "_", "");
    std::int64_t number = 0;
    const char* last = digits.data() + digits.size();
    const auto [end, error] = std::from_chars(digits.data(), last, number, static_cast<int>(base));
    if (error == std::errc::result_out_of_range)
        throw not_supported("integers of more than 63 bits");
    if (error != std::errc() || end != last) return std::nullopt;
    return is_negative ? -number : number;
}

std::string file_size(const Value& subject, bool is_binary) {
    const auto bytes = to_float(subject);
    if (!bytes) throw type_error(fmt::format("`filesizeformat` cannot take {}", subject.repr()));
    const double base = is_binary ? 1024 : 1000;
    if (*bytes == 1) return "1 Byte";
    if (*bytes < base) return fmt::format("{:.0f} Bytes", std::trunc(*bytes));
    const std::string_view prefixes = is_binary ? "KMGTPEZY" : "kMGTPEZY";
    std::size_t place = 0;
    double unit = base;
    for (; place + 1 < prefixes.size() && *bytes >= unit * base; ++place) unit *= base;
    return fmt::format("{:.1f} {}{}B", *bytes / unit, prefixes[place], is_binary ? "i" : "");
}

/// What Python's getattr finds: a member of a namespace, a field of a tuple, or a method.
Value attribute_of(const Value& subject, const std::string& name) {
    const DictData* dict = subject.as_dict();
    if (dict == nullptr || dict->is_namespace || dict->fallback) {
        if (auto member = item_of(subject, name)) return std::move(*member);
    }
    const Value blank = dict != nullptr                ? Value::dict({})
                        : subject.as_list() != nullptr ? Value::list({})
                                                       : subject;
    try {
        if (!call_method(blank, name, {})) return Value::Undefined{name};
    } catch (const EvalError& error) {
        // Only a method that exists can object to its arguments.
        if (error.kind != EvalError::Kind::Type) throw;
    }
    return Value::function([subject, name](const Arguments& given) {
        return call_method(subject, name, given).value_or(Value::Undefined{name});
    });
}

Value number_filter(std::string_view name, const Value& subject, const Arguments& arguments,
                    Dialect dialect) {
    const auto real = subject.undefined() != nullptr ? 0.0 : to_float(subject);
    if (name == "float") return real ? Value(*real) : arguments.get(0, "default", 0.0);
    if (name == "int") {
        const bool has_base = subject.text() != nullptr && arguments.find(1, "base") != nullptr;
        if (const auto whole = has_base
                                   ? integer_in_base(*subject.text(), arguments.integer(1, "base"))
                                   : to_integer(subject))
            return *whole;
        if (const auto whole = real ? to_integer(*real) : std::nullopt) return *whole;
        if (dialect == Dialect::Jinja || subject.is_none()) return arguments.get(0, "default", 0);
    } else if (subject.number() && name == "abs") {
        return *real < 0 ? arithmetic("-", 0, subject) : subject;
    } else if (subject.number()) {
        const double scale = std::pow(10, arguments.get(0, "precision", 0).number().value_or(0));
        const std::string method = arguments.get(1, "method", "common").str();
        if (method == "common")
            return subject.is_float() ? Value(std::nearbyint(*real * scale) / scale) : subject;
        return (method == "ceil" ? std::ceil(*real * scale) : std::floor(*real * scale)) / scale;
    }
    throw type_error(fmt::format("`{}` cannot take {}", name, subject.repr()));
}

}  // namespace

Value apply_filter(std::string_view name, const Value& subject, const Arguments& arguments,
                   Dialect dialect) {
    const FilterCall call{name, subject, arguments, dialect};
    check_filter_call(call);
    if (name == "default" || name == "d") {
        const bool missing = subject.undefined() != nullptr ||
                             (arguments.get(1, "boolean", false).truthy() && !subject.truthy());
        return missing ? arguments.get(0, "default_value", "") : subject;
    }
    if (name == "bool") return subject.truthy();
    if (name == "attr") return attribute_of(subject, arguments.text(0, "name"));
    if (name == "filesizeformat")
        return file_size(subject, arguments.get(0, "binary", false).truthy());
    if (is_one_of(name, {"int", "float", "abs", "round"}))
        return number_filter(name, subject, arguments, dialect);
    if (auto result = text_filter(call)) return std::move(*result);
    if (auto result = markup_filter(call)) return std::move(*result);
    return sequence_filter(call);
}

bool apply_test(std::string_view name, const Value& subject, const Arguments& arguments) {
    static constexpr std::pair<std::string_view, std::string_view> kComparisons[] = {
        {"eq", "=="},      {"equalto", "=="}, {"ne", "!="},    {"lt", "<"},
        {"lessthan", "<"}, {"le", "<="},      {"gt", ">"},     {"greaterthan", ">"},
        {"ge", ">="},      {"in", "in"},      {"sameas", "is"}};
    for (const auto& [test, op] : kComparisons) {
        if (name == test || name == op) return compare_values(op, subject, arguments.at(0));
    }
    const std::string_view type = subject.type_name();
    if (name == "defined" || name == "undefined")
        return (type == "undefined") == (name == "undefined");
    if (name == "none") return subject.is_none();
    if (name == "string") return type == "str";
    if (name == "boolean") return type == "bool";
    if (name == "integer" || name == "int") return type == "int";
    if (name == "float") return type == "float";
    if (name == "number") return subject.number().has_value();
    if (name == "mapping") return type == "dict";
    if (name == "callable") return type == "function";
    if (name == "iterable" || name == "sequence")
        return is_one_of(type, {"str", "list", "tuple", "dict", "undefined"});
    if (name == "true" || name == "false")
        return type == "bool" && subject.truthy() == (name == "true");
    if (name == "odd" || name == "even")
        return arithmetic("%", subject, 2).truthy() == (name == "odd");
    if (name == "divisibleby") return !arithmetic("%", subject, arguments.at(0)).truthy();
    if (name == "lower" || name == "upper") {
        const std::string text = subject.str();
        return to_lower(text) != to_upper(text) &&
               text == (name == "lower" ? to_lower(text) : to_upper(text));
    }
    if (name == "filter") return is_filter(subject.str(), Dialect::Jinja);
    if (name == "startingwith") return subject.str().starts_with(arguments.text(0));
    if (name == "endingwith") return subject.str().ends_with(arguments.text(0));
    throw not_supported(fmt::format("the test `{}`", name));
}

std::string displayed(const Value& value, Dialect dialect) {
    if (dialect == Dialect::MiniJinja && (value.is_bool() || value.is_none()))
        return to_lower(value.str());
    return value.str();
}

}  // namespace varsolve
