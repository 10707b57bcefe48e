#include "syntax/template/value.hpp"

#include <utility>

#include "syntax/template/budget.hpp"

namespace varsolve {
namespace {

std::string python_quoted(const std::string& text) {
    const std::string quote = has_text(text, "'") && !has_text(text, "\"") ? "\"" : "'";
    std::string body = replace_all(replace_all(text, "\\", "\\\\"), quote, "\\" + quote);
    return quote + replace_all(replace_all(body, "\n", "\\n"), "\t", "\\t") + quote;
}

std::string argument_name(std::size_t index, std::string_view name) {
    return name.empty() ? fmt::format("argument {}", index + 1) : fmt::format("argument {}", name);
}

}  // namespace

Value Value::list(Values items, bool tuple) {
    Budget::spend_steps(items.size());
    auto list = std::make_shared<ListData>(ListData{std::move(items), tuple});
    Budget::adopt(list);
    return Value(std::move(list));
}

Value Value::dict(std::vector<std::pair<Value, Value>> items) {
    auto dict = std::make_shared<DictData>();
    Budget::adopt(dict);
    for (auto& [key, item] : items) dict->set(std::move(key), std::move(item));
    return Value(std::move(dict));
}

Value Value::object(Lookup members) {
    Value object = dict({});
    object.as_dict()->fallback = std::move(members);
    return object;
}

Value Value::function(Function call) { return Value(std::make_shared<Function>(std::move(call))); }

std::optional<std::int64_t> Value::integer() const {
    if (const auto* truth = std::get_if<bool>(&data_)) return *truth ? 1 : 0;
    if (const auto* whole = std::get_if<std::int64_t>(&data_)) return *whole;
    return std::nullopt;
}

std::optional<double> Value::number() const {
    if (const auto* real = std::get_if<double>(&data_)) return *real;
    if (const auto whole = integer()) return static_cast<double>(*whole);
    return std::nullopt;
}

bool Value::truthy() const {
    if (const auto real = number()) return *real != 0;
    if (const auto* string = text()) return !string->empty();
    if (const auto* list = as_list()) return !list->items.empty();
    if (const auto* dict = as_dict()) return !dict->items.empty() || dict->fallback;
    return as_function() != nullptr;
}

std::string Value::str() const { return text() != nullptr ? *text() : repr(); }

std::string Value::repr() const {
    std::string out;
    append_repr(out, 0);
    return out;
}

void Value::append_repr(std::string& out, int depth) const {
    check_depth(depth);
    Budget::spend_steps(1);
    const char* separator = "";
    if (is_none()) {
        out += "None";
    } else if (is_bool()) {
        out += truthy() ? "True" : "False";
    } else if (is_float()) {
        const std::string digits = fmt::format("{}", *number());
        out += digits + (parse_integer(digits) ? ".0" : "");
    } else if (const auto whole = integer()) {
        out += std::to_string(*whole);
    } else if (const auto* string = text()) {
        Budget::spend_bytes(string->size());
        out += python_quoted(*string);
    } else if (const auto* list = as_list()) {
        out += list->tuple ? '(' : '[';
        for (const Value& item : list->items) {
            item.append_repr(out += std::exchange(separator, ", "), depth + 1);
        }
        out += !list->tuple ? "]" : list->items.size() == 1 ? ",)" : ")";
    } else if (const auto* dict = as_dict()) {
        out += '{';
        for (const auto& [key, item] : dict->items) {
            key.append_repr(out += std::exchange(separator, ", "), depth + 1);
            item.append_repr(out += ": ", depth + 1);
        }
        out += '}';
    } else if (as_function() != nullptr) {
        out += "<function>";
    }
}

std::string_view Value::type_name() const {
    static constexpr std::string_view kNames[] = {"undefined", "None", "bool", "int",     "float",
                                                  "str",       "list", "dict", "function"};
    return as_list() != nullptr && as_list()->tuple ? "tuple" : kNames[data_.index()];
}

bool Value::equals(const Value& other, int depth) const {
    check_depth(depth);
    Budget::spend_steps(1);
    if (integer() && other.integer()) return integer() == other.integer();
    if (number() && other.number()) return number() == other.number();
    if (data_.index() != other.data_.index()) return false;
    if (const auto* string = text()) {
        Budget::spend_steps(string->size() / 256);
        return *string == *other.text();
    }
    if (const auto* list = as_list()) {
        return list->tuple == other.as_list()->tuple &&
               std::ranges::equal(
                   list->items, other.as_list()->items,
                   [&](const Value& a, const Value& b) { return a.equals(b, depth + 1); });
    }
    if (const auto* dict = as_dict()) {
        return dict->items.size() == other.as_dict()->items.size() &&
               std::ranges::all_of(dict->items, [&](const auto& item) {
                   const auto theirs = other.as_dict()->get(item.first);
                   return theirs && item.second.equals(*theirs, depth + 1);
               });
    }
    return as_function() == other.as_function();
}

std::optional<Value> DictData::get(const Value& key) const {
    for (const auto& item : items) {
        if (item.first == key) return item.second;
    }
    return fallback && key.text() != nullptr ? fallback(*key.text()) : std::nullopt;
}

void DictData::set(Value key, Value value) {
    if (key.as_dict() != nullptr || (key.as_list() != nullptr && !key.as_list()->tuple)) {
        throw type_error(fmt::format("a {} cannot be a key", key.type_name()));
    }
    for (auto& item : items) {
        if (item.first != key) continue;
        item.second = std::move(value);
        return;
    }
    items.emplace_back(std::move(key), std::move(value));
}

const Value* Arguments::find(std::size_t index, std::string_view name) const {
    if (index < positional.size()) return &positional[index];
    for (const auto& [key, value] : named) {
        if (key == name) return &value;
    }
    return nullptr;
}

Value Arguments::get(std::size_t index, std::string_view name, Value otherwise) const {
    const Value* given = find(index, name);
    if (given != nullptr) return *given;
    return otherwise;
}

const Value& Arguments::at(std::size_t index, std::string_view name) const {
    if (const Value* given = find(index, name)) return *given;
    throw type_error(argument_name(index, name) + " is missing");
}

const std::string& Arguments::text(std::size_t index, std::string_view name) const {
    if (const auto* given = at(index, name).text()) return *given;
    throw type_error(fmt::format("{} must be text, not {}", argument_name(index, name),
                                 at(index, name).type_name()));
}

std::int64_t Arguments::integer(std::size_t index, std::string_view name) const {
    if (const auto given = at(index, name).integer()) return *given;
    throw type_error(argument_name(index, name) + " must be an integer");
}

}  // namespace varsolve
