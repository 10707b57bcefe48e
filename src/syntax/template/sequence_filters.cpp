#include "syntax/template/filters.hpp"

#include "syntax/template/budget.hpp"
#include "syntax/template/operators.hpp"

namespace varsolve {
namespace {

Value no_value() { return Value::Undefined{}; }

/// The part of `item` that an `attribute` argument names, as in "a.b.0". None names all of it.
Value part_of(Value item, const Value& attribute, const Value& otherwise = {}) {
    if (attribute.is_none()) return item;
    const std::string path = attribute.str();
    for (const std::string_view step : split(path, '.')) {
        Budget::spend_steps(1);
        const auto index = parse_integer(step);
        item = item_of(item, index ? Value(*index) : Value(step)).value_or(no_value());
        if (item.undefined() != nullptr && !otherwise.is_none()) item = otherwise;
    }
    return item;
}

/// What items are compared by. Jinja disregards the case of text unless told otherwise.
struct SortKey {
    Value attribute;
    bool is_exact = false;
    Value otherwise;

    Value folded(const Value& value) const {
        return value.text() != nullptr && !is_exact ? Value(to_lower(*value.text())) : value;
    }
    Value operator()(const Value& item) const {
        if (attribute.text() == nullptr) return folded(part_of(item, attribute, otherwise));
        Values parts;
        for (const std::string_view path : split(*attribute.text(), ','))
            parts.push_back(folded(part_of(item, path, otherwise)));
        return Value::list(std::move(parts));
    }
};

Values sorted_by(Values items, const SortKey& key, bool reverse = false) {
    std::ranges::stable_sort(
        items,
        [&](const Value& a, const Value& b) { return reverse ? less_than(b, a) : less_than(a, b); },
        key);
    return items;
}

/// The arguments after the first, as `map` and `select` pass them on.
Arguments later_arguments(const Arguments& arguments, std::size_t skipped = 1) {
    Arguments later = arguments;
    later.positional.erase(
        later.positional.begin(),
        later.positional.begin() + std::min(std::ssize(later.positional), std::ptrdiff_t(skipped)));
    return later;
}

Values selected(const FilterCall& call, Values items) {
    const Arguments& arguments = call.arguments;
    const std::size_t test = call.name.ends_with("attr") ? 1 : 0;
    const Arguments later = later_arguments(arguments, test + 1);
    std::erase_if(items, [&](const Value& item) {
        const Value subject = test == 0 ? item : part_of(item, arguments.at(0));
        const bool passes = arguments.find(test) != nullptr
                                ? apply_test(arguments.text(test), subject, later)
                                : subject.truthy();
        return passes == call.name.starts_with("reject");
    });
    return items;
}

Values mapped(const FilterCall& call, Values items) {
    const Arguments& arguments = call.arguments;
    const Value* attribute = arguments.find(-1, "attribute");
    if (attribute == nullptr && arguments.text(0) == "map" &&
        arguments.get(1, "", "") == Value("map"))
        throw not_supported("`map` of `map` of `map`");
    for (Value& item : items) {
        item = attribute != nullptr ? part_of(item, *attribute, arguments.get(-1, "default", {}))
                                    : apply_filter(arguments.text(0), item,
                                                   later_arguments(arguments), call.dialect);
        if (item.text() != nullptr) Budget::spend_bytes(item.text()->size());
    }
    return items;
}

Values unique_items(Values items, const SortKey& key) {
    Values seen;
    std::erase_if(items, [&](const Value& item) {
        const std::size_t known = seen.size();
        add_once(seen, key(item));
        return seen.size() == known;
    });
    return items;
}

Values groups_of(const FilterCall& call, Values items) {
    const SortKey key{call.arguments.at(0, "attribute"), call.flag(2, "case_sensitive"),
                      call.arguments.get(1, "default", {})};
    Values groups;
    std::optional<Value> last;
    for (Value& item : sorted_by(std::move(items), key)) {
        if (Value own = key(item); own != last) {
            last = std::move(own);
            groups.push_back(
                Value::list({part_of(item, key.attribute, key.otherwise), Value::list({})}, true));
            groups.back().as_list()->fields = {"grouper", "list"};
        }
        groups.back().as_list()->items[1].as_list()->items.push_back(std::move(item));
    }
    return groups;
}

/// `batch` is given the size of a piece, and `slice` the number of pieces.
Values pieces_of(const FilterCall& call, const Values& items) {
    const bool is_batch = call.name == "batch";
    const std::int64_t given = call.arguments.integer(0, is_batch ? "linecount" : "slices");
    if (given <= 0) throw not_supported(fmt::format("`{}` by {}", call.name, given));
    Budget::spend_steps(given);
    const Value filler = call.arguments.get(1, "fill_with", {});
    const std::int64_t size = std::ssize(items);
    const std::int64_t count = is_batch ? (size + given - 1) / given : given;
    const std::int64_t full = is_batch ? given : size / given + 1;
    Values pieces;
    auto next = items.begin();
    for (std::int64_t place = 0; place < count; ++place) {
        const std::int64_t length = is_batch ? std::min<std::int64_t>(full, items.end() - next)
                                             : full - (place < size % given ? 0 : 1);
        Values piece(next, next + length);
        next += length;
        if (filler.text() != nullptr) Budget::spend_bytes((full - length) * filler.text()->size());
        if (!filler.is_none()) piece.resize(full, filler);
        pieces.push_back(Value::list(std::move(piece)));
    }
    return pieces;
}

Values pairs_of(const FilterCall& call) {
    if (call.name == "items" && call.subject.undefined() != nullptr) return {};
    if (call.subject.as_dict() == nullptr)
        throw type_error(fmt::format("`{}` cannot take {}", call.name, call.subject.repr()));
    Values pairs = elements_of(*call_method(call.subject, "items", {}));
    if (call.name == "items") return pairs;
    const std::string by = call.arguments.get(1, "by", "key").str();
    if (by != "key" && by != "value") throw type_error("`dictsort` sorts by key or by value");
    return sorted_by(std::move(pairs), {by == "key" ? 0 : 1, call.flag(0, "case_sensitive")},
                     call.flag(2, "reverse"));
}

/// The filters that make one value of the items.
std::optional<Value> reduced(const FilterCall& call, Values& items) {
    const auto& [name, subject, arguments, dialect] = call;
    if (name == "length" || name == "count") return std::ssize(items);
    if (name == "sum") {
        Value total = arguments.get(1, "start", 0);
        for (const Value& item : items)
            total = arithmetic("+", total, part_of(item, arguments.get(0, "attribute", {})));
        return total;
    }
    if (name == "join") {
        for (Value& item : items)
            item = displayed(part_of(item, arguments.get(1, "attribute", {})), dialect);
        return call_method(arguments.get(0, "d", "").str(), "join",
                           {{Value::list(std::move(items))}});
    }
    if (!is_one_of(name, {"first", "last", "min", "max", "random"})) return std::nullopt;
    if (items.empty()) return no_value();
    const SortKey key{arguments.get(1, "attribute", {}), call.flag(0, "case_sensitive")};
    if (name == "min") return *std::ranges::min_element(items, less_than, key);
    if (name == "max") return *std::ranges::max_element(items, less_than, key);
    if (name == "random" && std::count(items.begin(), items.end(), items[0]) != std::ssize(items))
        throw not_supported("the filter `random`, whose result differs at each rerender");
    return name == "last" ? items.back() : items.front();
}

}  // namespace

Value sequence_filter(const FilterCall& call) {
    const auto& [name, subject, arguments, dialect] = call;
    if (name == "items" || name == "dictsort") return Value::list(pairs_of(call));
    const bool picks = name == "map" || name.starts_with("select") || name.starts_with("reject");
    Values items = picks && !subject.truthy() ? Values{} : elements_of(subject);
    if (auto value = reduced(call, items)) return std::move(*value);
    if (name == "reverse")
        return slice_of(subject.text() != nullptr ? subject : Value::list(items), {}, {}, -1);
    if (name == "sort") {
        items = sorted_by(std::move(items),
                          {arguments.get(2, "attribute", {}), call.flag(1, "case_sensitive")},
                          call.flag(0, "reverse"));
    } else if (name == "unique") {
        items = unique_items(std::move(items),
                             {arguments.get(1, "attribute", {}), call.flag(0, "case_sensitive")});
    } else if (name.starts_with("select") || name.starts_with("reject")) {
        items = selected(call, std::move(items));
    } else if (name == "map") {
        items = mapped(call, std::move(items));
    } else if (name == "groupby") {
        items = groups_of(call, std::move(items));
    } else if (name == "batch" || name == "slice") {
        items = pieces_of(call, items);
    }
    return Value::list(std::move(items));
}

}  // namespace varsolve
