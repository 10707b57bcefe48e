#include "syntax/template/evaluate.hpp"

#include <cmath>

#include "syntax/template/budget.hpp"
#include "syntax/template/operators.hpp"

namespace varsolve {
namespace {

Value no_value() { return Value::Undefined{}; }

/// Jinja compares text without regard to case unless told otherwise.
Value sort_key(const Value& value, const Arguments& arguments) {
    const bool exact = arguments.get(-1, "case_sensitive", false).truthy();
    return value.text() != nullptr && !exact ? Value(to_lower(*value.text())) : value;
}

/// The arguments after the first, as `map` and `select` pass them on.
Arguments later_arguments(const Arguments& arguments, std::size_t skipped = 1) {
    Arguments later = arguments;
    later.positional.erase(
        later.positional.begin(),
        later.positional.begin() + std::min(std::ssize(later.positional), std::ptrdiff_t(skipped)));
    return later;
}

Value selected(std::string_view name, Values items, const Arguments& arguments) {
    const std::size_t test = name.ends_with("attr") ? 1 : 0;
    const Arguments later = later_arguments(arguments, test + 1);
    std::erase_if(items, [&](const Value& item) {
        const Value subject =
            test == 0 ? item : item_of(item, arguments.at(0)).value_or(no_value());
        const bool passes = arguments.find(test) != nullptr
                                ? apply_test(arguments.text(test), subject, later)
                                : subject.truthy();
        return passes == name.starts_with("reject");
    });
    return Value::list(std::move(items));
}

Value ordered(std::string_view name, Values items, const Arguments& arguments) {
    if (arguments.find(-1, "attribute") != nullptr)
        throw not_supported(fmt::format("`{}` by attribute", name));
    const auto below = [&](const Value& a, const Value& b) {
        return less_than(sort_key(a, arguments), sort_key(b, arguments));
    };
    if (name == "unique") {
        Values seen;
        std::erase_if(items, [&](const Value& item) {
            const std::size_t known = seen.size();
            add_once(seen, sort_key(item, arguments));
            return seen.size() == known;
        });
    } else if (name == "sort") {
        const bool reverse = arguments.get(0, "reverse", false).truthy();
        std::ranges::stable_sort(items, [&](const Value& a, const Value& b) {
            return reverse ? below(b, a) : below(a, b);
        });
    } else {
        if (items.empty()) return no_value();
        return name == "min" ? *std::ranges::min_element(items, below)
                             : *std::ranges::max_element(items, below);
    }
    return Value::list(std::move(items));
}

Value sequence_filter(std::string_view name, const Value& subject, const Arguments& arguments,
                      Dialect dialect) {
    Values items = elements_of(subject);
    if (name == "length" || name == "count") return std::ssize(items);
    if (name == "first") return items.empty() ? no_value() : items.front();
    if (name == "last") return items.empty() ? no_value() : items.back();
    if (is_one_of(name, {"sort", "unique", "min", "max"}))
        return ordered(name, std::move(items), arguments);
    if (name.starts_with("select") || name.starts_with("reject"))
        return selected(name, std::move(items), arguments);
    if (name == "reverse")
        return slice_of(subject.text() != nullptr ? subject : Value::list(items), {}, {}, -1);
    if (name == "sum") {
        Value total = arguments.get(1, "start", 0);
        for (const Value& item : items) total = arithmetic("+", total, item);
        return total;
    }
    if (name == "join") {
        for (Value& item : items) item = displayed(item, dialect);
        return *call_method(arguments.get(0, "d", "").str(), "join",
                            {{Value::list(std::move(items))}});
    }
    if (name == "map") {
        const Value* attribute = arguments.find(-1, "attribute");
        if (attribute == nullptr && arguments.text(0) == "map")
            throw not_supported("`map` of `map`");
        for (Value& item : items) {
            item = attribute != nullptr
                       ? item_of(item, *attribute).value_or(no_value())
                       : apply_filter(arguments.text(0), item, later_arguments(arguments), dialect);
            if (item.text() != nullptr) Budget::spend_bytes(item.text()->size());
        }
    }
    return Value::list(std::move(items));
}

Value number_filter(std::string_view name, const Value& subject, const Arguments& arguments,
                    Dialect dialect) {
    const auto real = subject.undefined() != nullptr ? 0.0 : to_float(subject);
    if (name == "float") return real ? Value(*real) : arguments.get(0, "default", 0.0);
    if (name == "int") {
        if (arguments.find(1, "base") != nullptr) throw not_supported("`int` with a base");
        if (const auto whole = to_integer(subject)) return *whole;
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

std::optional<Value> text_filter(std::string_view name, const Value& subject,
                                 const Arguments& arguments, Dialect dialect) {
    const auto text = [&] { return displayed(subject, dialect); };
    if (name == "string" || name == "safe") return text();
    if (is_one_of(name, {"lower", "upper", "capitalize", "title", "split"}))
        return call_method(text(), name, arguments);
    if (name == "trim") return call_method(text(), "strip", arguments);
    if (name == "replace") {
        return call_method(text(), name,
                           {{arguments.at(0, "old").str(), arguments.at(1, "new").str(),
                             arguments.get(2, "count", -1)}});
    }
    if (name == "format") {
        return percent_format(text(), arguments.named.empty()
                                          ? Value::list(arguments.positional, true)
                                          : (*builtin_function("dict")->as_function())(arguments));
    }
    if (name == "indent") {
        const Value width = arguments.get(0, "width", 4);
        const std::string margin = width.integer() ? repeated(" ", *width.integer()) : width.str();
        const std::string first = arguments.get(1, "first", false).truthy() ? margin : "";
        return first + call_method(text(), "replace", {{"\n", "\n" + margin}})->str();
    }
    if (name == "urlencode" && subject.as_dict() == nullptr && subject.as_list() == nullptr) {
        std::string encoded;
        for (const char c : text()) {
            const bool safe = is_word(c) || has_text("/.-~", {&c, 1});
            encoded += safe ? std::string(1, c) : fmt::format("%{:02X}", std::uint8_t(c));
        }
        return encoded;
    }
    if (name == "version_to_buildstring") {
        const std::string whole = text();
        const auto parts = split(first_word(whole), '.');
        return std::string(parts[0]).append(parts.size() > 1 ? parts[1] : "");
    }
    return std::nullopt;
}

/// Whether the dialect knows the filter, which varsolve may still not support.
bool is_filter(std::string_view name, Dialect dialect) {
    if (is_one_of(name,
                  {"abs", "default", "first", "int", "join", "last", "length", "list", "lower",
                   "max", "min", "replace", "reverse", "sort", "trim", "unique", "upper"})) {
        return true;
    }
    if (dialect == Dialect::MiniJinja)
        return is_one_of(name, {"bool", "split", "version_to_buildstring"});
    return is_one_of(
        name, {"attr",       "batch",    "capitalize", "center",         "count",     "d",
               "dictsort",   "e",        "escape",     "filesizeformat", "float",     "forceescape",
               "format",     "groupby",  "indent",     "items",          "map",       "pprint",
               "random",     "reject",   "rejectattr", "round",          "safe",      "select",
               "selectattr", "slice",    "string",     "striptags",      "sum",       "title",
               "tojson",     "truncate", "urlencode",  "urlize",         "wordcount", "wordwrap",
               "xmlattr"});
}

}  // namespace

Value apply_filter(std::string_view name, const Value& subject, const Arguments& arguments,
                   Dialect dialect) {
    if (!is_filter(name, dialect)) throw syntax_error(fmt::format("there is no filter `{}`", name));
    if (name == "default" || name == "d") {
        const bool missing = subject.undefined() != nullptr ||
                             (arguments.get(1, "boolean", false).truthy() && !subject.truthy());
        return missing ? arguments.get(0, "default_value", "") : subject;
    }
    if (name == "bool") return subject.truthy();
    if (name == "items" && subject.as_dict() != nullptr) return *call_method(subject, name, {});
    if (is_one_of(name, {"int", "float", "abs", "round"}))
        return number_filter(name, subject, arguments, dialect);
    if (is_one_of(name, {"length", "count", "first", "last", "sort", "unique", "min", "max",
                         "select", "reject", "selectattr", "rejectattr", "reverse", "sum", "join",
                         "map", "list"})) {
        return sequence_filter(name, subject, arguments, dialect);
    }
    if (auto result = text_filter(name, subject, arguments, dialect)) return std::move(*result);
    throw not_supported(fmt::format("the filter `{}`", name));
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
