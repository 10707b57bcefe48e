

#include "syntax/template/budget.hpp"
#include "syntax/template/operators.hpp"

namespace varsolve {
namespace {

constexpr auto kNowhere = std::string::npos;

Value split_text(std::string_view text, const Arguments& arguments, bool from_right) {
    const Value separator = arguments.get(0, "sep", {});
    std::int64_t splits =
        arguments.find(1, "maxsplit") != nullptr ? arguments.integer(1, "maxsplit") : -1;
    Values parts;
    if (separator.is_none()) {
        if (from_right && splits >= 0) throw not_supported("rsplit() on white space with a limit");
        for (; !(text = trim_left(text)).empty(); --splits) {
            Budget::spend_steps(1);
            parts.emplace_back(splits == 0 ? text : first_word(text));
            text.remove_prefix(parts.back().text()->size());
        }
        return Value::list(std::move(parts));
    }
    const std::string& mark = arguments.text(0, "sep");
    if (mark.empty()) throw type_error("the separator is empty");
    Budget::spend_search(text, mark);
    for (; splits != 0; --splits) {
        const std::size_t at = from_right ? text.rfind(mark) : text.find(mark);
        if (at == kNowhere) break;
        Budget::spend_steps(1);
        parts.emplace_back(from_right ? text.substr(at + mark.size()) : text.substr(0, at));
        text = from_right ? text.substr(0, at) : text.substr(at + mark.size());
    }
    parts.emplace_back(text);
    if (from_right) std::ranges::reverse(parts);
    return Value::list(std::move(parts));
}

std::string join_texts(const std::string& separator, const Value& iterable) {
    Strings parts;
    for (const Value& item : elements_of(iterable)) {
        if (item.text() == nullptr)
            throw type_error(fmt::format("join() needs text, not {}", item.type_name()));
        Budget::spend_bytes(separator.size());
        parts.push_back(*item.text());
    }
    return join(parts, separator);
}

Value strip_text(std::string_view text, std::string_view name, const Arguments& arguments) {
    const std::string set = arguments.get(0, "", {}).is_none() ? " \t\n\r\f\v" : arguments.text(0);
    Budget::spend_search(text, set);
    if (name != "rstrip") text.remove_prefix(std::min(text.size(), text.find_first_not_of(set)));
    if (name != "lstrip") text = text.substr(0, text.find_last_not_of(set) + 1);
    return text;
}

bool has_affix(const std::string& text, const Arguments& arguments, bool prefix) {
    const Value& given = arguments.at(0);
    if (arguments.positional.size() > 1)
        throw not_supported("a position in startswith() or endswith()");
    const Values choices =
        given.type_name() == "tuple" ? elements_of(given) : Values{arguments.text(0)};
    return std::ranges::any_of(choices, [&](const Value& choice) {
        return prefix ? text.starts_with(choice.str()) : text.ends_with(choice.str());
    });
}

Value partition_text(const std::string& text, const std::string& mark, bool from_right) {
    Budget::spend_search(text, mark);
    const std::size_t at = from_right ? text.rfind(mark) : text.find(mark);
    if (at != kNowhere)
        return Value::list({text.substr(0, at), mark, text.substr(at + mark.size())}, true);
    return from_right ? Value::list({"", "", text}, true) : Value::list({text, "", ""}, true);
}

std::string title_case(std::string text) {
    bool inside = false;
    for (char& c : text) {
        c = (inside ? to_lower({&c, 1}) : to_upper({&c, 1}))[0];
        inside = is_letter(c);
    }
    return text;
}

std::optional<Value> search_method(const std::string& text, std::string_view name,
                                   const Arguments& arguments) {
    if (name == "startswith" || name == "endswith")
        return has_affix(text, arguments, name == "startswith");
    if (name == "partition" || name == "rpartition")
        return partition_text(text, arguments.text(0), name[0] == 'r');
    if (name == "count")
        return std::ssize(split_text(text, {{arguments.text(0)}}, false).as_list()->items) - 1;
    if (!is_one_of(name, {"find", "rfind", "index", "rindex"})) return std::nullopt;
    if (arguments.positional.size() > 1)
        throw not_supported(fmt::format("a position in {}()", name));
    Budget::spend_search(text, arguments.text(0));
    const std::size_t at =
        name[0] == 'r' ? text.rfind(arguments.text(0)) : text.find(arguments.text(0));
    if (at == kNowhere && name.ends_with("index"))
        throw type_error("index() does not find the text");
    return static_cast<std::int64_t>(at);
}

std::optional<Value> text_method(const std::string& text, std::string_view name,
                                 const Arguments& arguments) {
    const auto all = [&](auto belongs) {
        return !text.empty() && std::ranges::all_of(text, belongs);
    };
    const auto padding = [&](std::string_view fill) {
        return repeated(fill, std::max<std::int64_t>(arguments.integer(0), 0) - std::ssize(text));
    };
    if (name == "split" || name == "rsplit") return split_text(text, arguments, name == "rsplit");
    if (name == "replace") {
        if (arguments.text(0).empty()) throw not_supported("replacing the empty string");
        const Arguments how{{arguments.text(0), arguments.get(2, "count", -1)}};
        return join_texts(arguments.text(1), split_text(text, how, false));
    }
    if (name == "join") return join_texts(text, arguments.at(0));
    if (name == "format") return brace_format(text, arguments);
    if (name == "lower" || name == "casefold") return to_lower(text);
    if (name == "upper") return to_upper(text);
    if (name == "title") return title_case(text);
    if (name == "capitalize") return to_upper(text.substr(0, 1)) + to_lower(text).erase(0, 1);
    if (is_one_of(name, {"strip", "lstrip", "rstrip"})) return strip_text(text, name, arguments);
    if (name == "removeprefix")
        return text.starts_with(arguments.text(0)) ? text.substr(arguments.text(0).size()) : text;
    if (name == "removesuffix")
        return text.ends_with(arguments.text(0))
                   ? text.substr(0, text.size() - arguments.text(0).size())
                   : text;
    if (name == "zfill") return padding("0") + text;
    if (name == "rjust") return padding(arguments.get(1, "", " ").str()) + text;
    if (name == "ljust") return text + padding(arguments.get(1, "", " ").str());
    if (is_one_of(name, {"isdigit", "isnumeric", "isdecimal"})) return all(is_digit);
    if (name == "isalpha") return all(is_letter);
    if (name == "isalnum") return all([](char c) { return is_letter(c) || is_digit(c); });
    if (name == "splitlines") {
        Budget::spend_steps(std::ranges::count(text, '\n'));
        const auto lines = split_lines(text);
        return Value::list(Values(lines.begin(), lines.end()));
    }
    if (is_one_of(name, {"center", "encode", "expandtabs", "format_map", "isascii", "isidentifier",
                         "islower", "isspace", "istitle", "isupper", "swapcase", "translate"})) {
        throw not_supported(fmt::format("the method {}()", name));
    }
    return search_method(text, name, arguments);
}

std::optional<Value> list_method(const Value& self, std::string_view name,
                                 const Arguments& arguments) {
    Values& items = self.as_list()->items;
    const auto position = [&] {
        const auto found = std::find(items.begin(), items.end(), arguments.at(0));
        if (found == items.end()) throw type_error(arguments.at(0).repr() + " is not in the list");
        return found;
    };
    if (name == "index") return position() - items.begin();
    if (name == "count") return std::count(items.begin(), items.end(), arguments.at(0));
    if (self.as_list()->tuple) return std::nullopt;
    if (name == "copy") return Value::list(elements_of(self));
    if (name != "append") Budget::spend_steps(items.size());
    if (name == "pop") {
        const std::int64_t at = arguments.get(0, "", -1).integer().value_or(-1);
        auto item = item_of(self, at);
        if (!item) throw type_error("pop() finds no such item");
        items.erase((at < 0 ? items.end() : items.begin()) + at);
        return item;
    }
    if (name == "append") {
        items.push_back(arguments.at(0));
    } else if (name == "extend") {
        for (Value& item : elements_of(arguments.at(0))) items.push_back(std::move(item));
    } else if (name == "insert") {
        const std::int64_t at =
            std::clamp<std::int64_t>(arguments.integer(0), -std::ssize(items), std::ssize(items));
        items.insert((at < 0 ? items.end() : items.begin()) + at, arguments.at(1));
    } else if (name == "remove") {
        items.erase(position());
    } else if (name == "reverse") {
        std::ranges::reverse(items);
    } else if (name == "sort" || name == "clear") {
        throw not_supported(fmt::format("the method {}()", name));
    } else {
        return std::nullopt;
    }
    return Value();
}

void update_dict(DictData& dict, const Arguments& arguments) {
    if (const Value* source = arguments.find(0)) {
        const bool pairs = source->as_dict() == nullptr;
        for (const Value& item : elements_of(*source)) {
            const auto key = pairs ? item_of(item, 0) : item;
            const auto value = pairs ? item_of(item, 1) : item_of(*source, item);
            if (!key || !value) throw type_error("a dict is made from pairs");
            dict.set(*key, *value);
        }
    }
    for (const auto& [key, value] : arguments.named) dict.set(key, value);
}

std::optional<Value> dict_method(const Value& self, std::string_view name,
                                 const Arguments& arguments) {
    DictData& dict = *self.as_dict();
    if (name == "get") return dict.get(arguments.at(0)).value_or(arguments.get(1, "default", {}));
    if (name == "update") {
        update_dict(dict, arguments);
        return Value();
    }
    if (is_one_of(name, {"pop", "popitem", "setdefault", "copy", "clear"})) {
        throw not_supported(fmt::format("the method {}()", name));
    }
    if (!is_one_of(name, {"keys", "values", "items"})) return std::nullopt;
    Values result = elements_of(self);
    for (std::size_t i = 0; i < result.size() && name != "keys"; ++i) {
        const Value& value = dict.items[i].second;
        if (value.text() != nullptr) Budget::spend_bytes(value.text()->size());
        result[i] = name == "values" ? value : Value::list({result[i], value}, true);
    }
    return Value::list(std::move(result));
}

Value make_range(const Arguments& arguments) {
    const bool one = arguments.positional.size() < 2;
    const std::int64_t stop = arguments.integer(one ? 0 : 1);
    const std::int64_t step = arguments.positional.size() > 2 ? arguments.integer(2) : 1;
    if (step == 0) throw type_error("a range's step cannot be zero");
    Values items;
    for (std::int64_t at = one ? 0 : arguments.integer(0); step > 0 ? at < stop : at > stop;) {
        Budget::spend_steps(4);
        items.emplace_back(at);
        if (__builtin_add_overflow(at, step, &at)) break;
    }
    return Value::list(std::move(items));
}

Value call_builtin(std::string_view name, const Arguments& arguments) {
    if (name == "range") return make_range(arguments);
    if (name == "dict" || name == "namespace") {
        Value dict = Value::dict({});
        update_dict(*dict.as_dict(), arguments);
        dict.as_dict()->is_namespace = name == "namespace";
        return dict;
    }
    const Value& value = arguments.at(0);
    if (name == "str") return value.str();
    if (name == "len") return std::ssize(elements_of(value));
    if (name == "list" || name == "tuple") return Value::list(elements_of(value), name == "tuple");
    if (const auto whole = to_integer(value); whole && name == "int") return *whole;
    if (const auto real = to_float(value); real && name == "float") return *real;
    throw type_error(fmt::format("{}() cannot convert {}", name, value.repr()));
}

}  // namespace

std::optional<Value> call_method(const Value& self, std::string_view name,
                                 const Arguments& arguments) {
    if (self.text() != nullptr) return text_method(*self.text(), name, arguments);
    if (self.as_list() != nullptr) return list_method(self, name, arguments);
    if (self.as_dict() != nullptr) return dict_method(self, name, arguments);
    return std::nullopt;
}

std::optional<Value> builtin_function(std::string_view name) {
    if (!is_one_of(name,
                   {"int", "float", "len", "str", "list", "tuple", "dict", "range", "namespace"})) {
        return std::nullopt;
    }
    return Value::function([name = std::string(name)](const Arguments& arguments) {
        return call_builtin(name, arguments);
    });
}

}  // namespace varsolve
