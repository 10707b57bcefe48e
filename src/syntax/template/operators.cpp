#include "syntax/template/operators.hpp"

#include <charconv>
#include <cmath>
#include <utility>

#include "base/limits.hpp"
#include "syntax/template/budget.hpp"

namespace varsolve {
namespace {

/// Whole numbers beyond this are not exact as doubles.
constexpr double kExactIntegers = 9e15;

EvalError unlike_operands(std::string_view op, const Value& left, const Value& right) {
    return type_error(fmt::format("`{}` does not work between {} and {}", op, left.type_name(),
                                  right.type_name()));
}

Value numeric(std::string_view op, double left, double right, bool whole) {
    if (right == 0 && is_one_of(op, {"/", "//", "%"})) throw type_error("division by zero");
    if (op == "/") return left / right;
    const double result = op == "+"    ? left + right
                          : op == "-"  ? left - right
                          : op == "*"  ? left * right
                          : op == "//" ? std::floor(left / right)
                          : op == "%"  ? left - right * std::floor(left / right)
                                       : std::pow(left, right);
    if (!whole || (op == "**" && right < 0)) return result;
    if (std::max({std::abs(left), std::abs(right), std::abs(result)}) > kExactIntegers) {
        throw not_supported("arithmetic on integers of more than 53 bits");
    }
    return static_cast<std::int64_t>(result);
}

void append_copies(Values& out, const Values& items) {
    Budget::spend_steps(items.size() + 1);
    for (const Value& item : items) {
        if (item.text() != nullptr) Budget::spend_bytes(item.text()->size());
        out.push_back(item);
    }
}

Value repeat_sequence(const Value& sequence, std::int64_t count) {
    if (sequence.text() != nullptr) return repeated(*sequence.text(), count);
    Values items;
    while (count-- > 0) append_copies(items, sequence.as_list()->items);
    return Value::list(std::move(items), sequence.as_list()->tuple);
}

bool is_sequence(const Value& value) {
    return value.text() != nullptr || value.as_list() != nullptr;
}

bool same_kind_of_list(const Value& left, const Value& right) {
    return left.as_list() != nullptr && left.type_name() == right.type_name();
}

bool is_member(const Value& item, const Value& container) {
    if (container.undefined() != nullptr) return false;
    if (const auto* list = container.as_list()) return contains(list->items, item);
    if (const auto* dict = container.as_dict()) return dict->get(item).has_value();
    if (container.text() == nullptr || item.text() == nullptr) {
        throw unlike_operands("in", item, container);
    }
    Budget::spend_search(*container.text(), *item.text());
    return has_text(*container.text(), *item.text());
}

}  // namespace

std::string repeated(std::string_view text, std::int64_t count) {
    if (count <= 0 || text.empty()) return {};
    Budget::spend_bytes(text.size() * std::min<std::size_t>(count, limits::kStringBytes + 1));
    std::string result;
    while (count-- > 0) result += text;
    return result;
}

Value arithmetic(std::string_view op, const Value& left, const Value& right) {
    if (left.number() && right.number()) {
        return numeric(op, *left.number(), *right.number(), !left.is_float() && !right.is_float());
    }
    if (op == "+" && left.text() != nullptr && right.text() != nullptr) {
        return *left.text() + *right.text();
    }
    if (op == "+" && same_kind_of_list(left, right)) {
        Values items;
        append_copies(items, left.as_list()->items);
        append_copies(items, right.as_list()->items);
        return Value::list(std::move(items), left.as_list()->tuple);
    }
    if (op == "*" && is_sequence(left) && right.integer())
        return repeat_sequence(left, *right.integer());
    if (op == "*" && is_sequence(right) && left.integer())
        return repeat_sequence(right, *left.integer());
    if (op == "%" && left.text() != nullptr) return percent_format(*left.text(), right);
    throw unlike_operands(op, left, right);
}

bool less_than(const Value& left, const Value& right) {
    Budget::spend_steps(1);
    if (left.number() && right.number()) return *left.number() < *right.number();
    if (left.text() != nullptr && right.text() != nullptr) return *left.text() < *right.text();
    if (!same_kind_of_list(left, right)) throw unlike_operands("<", left, right);
    const Values& theirs = right.as_list()->items;
    const auto [a, b] = std::ranges::mismatch(left.as_list()->items, theirs);
    return b != theirs.end() && (a == left.as_list()->items.end() || less_than(*a, *b));
}

bool compare_values(std::string_view op, const Value& left, const Value& right) {
    if (op == "==" || op == "!=") return (left == right) == (op == "==");
    if (op == "in" || op == "not in") return is_member(left, right) == (op == "in");
    if (op == "is" || op == "is not") {
        return (left.type_name() == right.type_name() && left == right) == (op == "is");
    }
    if (left.type_name() != right.type_name() && !(left.number() && right.number())) {
        throw unlike_operands(op, left, right);
    }
    if (op == "<" || op == ">=") return less_than(left, right) == (op == "<");
    return less_than(right, left) == (op == ">");
}

std::optional<Value> item_of(const Value& container, const Value& index) {
    if (const auto* dict = container.as_dict()) return dict->get(index);
    if (const auto* list = container.as_list(); list != nullptr && index.text() != nullptr) {
        const std::size_t at =
            std::ranges::find(list->fields, *index.text()) - list->fields.begin();
        if (at < std::min(list->fields.size(), list->items.size())) return list->items[at];
    }
    if (!is_sequence(container) || !index.integer()) return std::nullopt;
    const Values characters = container.text() != nullptr ? elements_of(container) : Values{};
    const Values& items = container.text() != nullptr ? characters : container.as_list()->items;
    const auto size = std::ssize(items);
    const std::int64_t at = *index.integer() + (*index.integer() < 0 ? size : 0);
    if (at < 0 || at >= size) return std::nullopt;
    return items[at];
}

Value slice_of(const Value& sequence, const Value& start, const Value& stop, const Value& step) {
    if (!is_sequence(sequence))
        throw type_error(fmt::format("{} has no slices", sequence.type_name()));
    for (const Value* bound : {&start, &stop, &step}) {
        if (!bound->is_none() && !bound->integer()) throw type_error("a slice takes integers");
    }
    Values all = elements_of(sequence);
    const std::int64_t size = std::ssize(all);
    const std::int64_t stride = std::clamp(step.integer().value_or(1), -size - 1, size + 1);
    if (stride == 0) throw type_error("a slice's step cannot be zero");
    const std::int64_t low = stride > 0 ? 0 : -1;
    const std::int64_t high = size + low;
    const auto place = [&](const Value& bound, std::int64_t otherwise) {
        const auto at = bound.integer();
        return at ? std::clamp(*at + (*at < 0 ? size : 0), low, high) : otherwise;
    };
    const std::int64_t end = place(stop, stride > 0 ? high : low);
    Values items;
    for (auto at = place(start, stride > 0 ? low : high); stride > 0 ? at < end : at > end;
         at += stride) {
        items.push_back(std::move(all[at]));
    }
    if (const auto* list = sequence.as_list()) return Value::list(std::move(items), list->tuple);
    std::string text;
    for (const Value& item : items) text += *item.text();
    return text;
}

Values elements_of(const Value& iterable) {
    Values items;
    if (const auto* list = iterable.as_list()) {
        append_copies(items, list->items);
    } else if (const auto* dict = iterable.as_dict()) {
        if (dict->fallback) throw not_supported("a loop over the environment");
        for (const auto& item : dict->items) append_copies(items, {item.first});
    } else if (const auto* text = iterable.text()) {
        Budget::spend_steps(text->size());
        for (auto start = text->begin(); start != text->end();) {
            const auto end = std::find_if(start + 1, text->end(), starts_character);
            items.emplace_back(std::string(std::exchange(start, end), end));
        }
    } else if (iterable.undefined() == nullptr) {
        throw type_error(fmt::format("{} has no items", iterable.type_name()));
    }
    return items;
}

std::optional<std::int64_t> to_integer(const Value& value) {
    if (const auto* text = value.text()) return parse_integer(trim(*text));
    if (!value.is_float()) return value.integer();
    if (!(std::abs(*value.number()) <= kExactIntegers)) return std::nullopt;
    return static_cast<std::int64_t>(*value.number());
}

std::optional<double> to_float(const Value& value) {
    if (value.text() == nullptr) return value.number();
    const std::string_view text = trim(*value.text());
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return number;
}

}  // namespace varsolve
