#include "smithy/variants/value_order.hpp"

#include "base/error.hpp"

namespace varsolve {

/// conda-smithy's _version_order reads "3.9.* *_cpython" as the version 3.9.1.1_cpython.
const ValueOrder::Comparable& ValueOrder::comparable(const Cell& cell) const {
    if (const auto found = parsed_.find(cell.text); found != parsed_.end()) return found->second;
    const std::string text = replace_all(replace_all(cell.text, " ", "."), "*", "1");
    return parsed_.emplace(cell.text, Comparable{text, Version::parse(text)}).first->second;
}

std::size_t ValueOrder::rank(const Cell& cell) const {
    if (ordering_ == nullptr) return 0;
    const Cell* found = find_cell(ordering_->values, cell.text);
    if (found != nullptr && cell.type == Cell::Type::Text) return found - ordering_->values.data();
    Error error = invalid(
        "ordering-misses-value", ordering_->span,
        fmt::format("the ordering of {} in {} lacks {}, which comes from {}", key_,
                    migrator_.source->name(), cell.text, cell.span.file_name()),
        found != nullptr
            ? "put the value in quotes, so that it is text like the ordering's"
            : "an ordering must list every value that the key has when the migrator applies");
    error.finding().culprits = {{cell.span, "not in that ordering"}};
    error.finding().subject = cell.text;
    throw error;
}

bool ValueOrder::below(const Cell& left, const Cell& right) const {
    if (ordering_ != nullptr) return rank(left) < rank(right);
    const auto& [left_text, left_version] = comparable(left);
    const auto& [right_text, right_version] = comparable(right);
    if (left.type == Cell::Type::Text) {
        if (left_version) return right_version && *left_version < *right_version;
        if (!right_version) return left_text < right_text;
    }
    throw invalid(
        "unordered-values", left.span,
        fmt::format("{} cannot merge {}: {} from {} is not a version that {} can be compared with",
                    migrator_.source->name(), key_, left.text, left.span.file_name(), right.text),
        left.type == Cell::Type::Text
            ? "write a plain version here, or give the migrator an ordering for this key"
            : "put the value in quotes")
        .blaming(right.span, "compared with this");
}

Cells ValueOrder::merge(const Entry& current, const Entry& added, Decisions& decisions) const {
    using enum Decision::Cause;
    if (ordering_ != nullptr) {
        Cells merged = merge_by_ordering(current.values, added.values);
        record_ranks(current, added, merged, decisions);
        return merged;
    }
    Cells merged = (current.values.size() >= added.values.size() ? current : added).values;
    for (std::size_t i = 0; i < std::min(current.values.size(), added.values.size()); ++i) {
        const bool rises = below(current.values[i], added.values[i]);
        const Cell& winner = (rises ? added : current).values[i];
        const Entry& loser = rises ? current : added;
        if (loser.values[i].text != winner.text)
            decisions.push_back(
                Decision::about(loser, i, rises ? Replaced : NotHigher, winner.span, &winner));
        merged[i] = winner;
    }
    return merged;
}

/// An old value gives way to the migrator's value at its position, or else to the migrator's last.
void ValueOrder::record_ranks(const Entry& current, const Entry& added, const Cells& merged,
                              Decisions& decisions) const {
    using enum Decision::Cause;
    for (const Entry* side : {&current, &added}) {
        for (std::size_t i = 0; i < side->values.size(); ++i) {
            const Cell& cell = side->values[i];
            const bool stays = find_cell(merged, cell.text) != nullptr;
            if (cell.text == merged[i].text || (stays && side == &added)) continue;
            const Cell* winner = find_cell(current.values, merged[i].text);
            if (winner == nullptr) {
                winner = find_cell(added.values, merged[i].text);
            } else if (side == &current) {
                winner = &added.values.back();
            }
            decisions.push_back(Decision::about(*side, i, stays ? Moved : Outranked,
                                                ordering_->values[rank(cell)].span, winner));
        }
    }
}

Cells ValueOrder::merge_by_ordering(const Cells& current, const Cells& added) const {
    std::map<std::size_t, const Cell*> pool;
    for (const Cells* side : {&current, &added}) {
        for (const Cell& cell : *side) pool.emplace(rank(cell), &cell);
    }
    const std::size_t length = std::max(current.size(), added.size());
    if (pool.size() == 1) return Cells(length, *pool.begin()->second);
    if (pool.size() < length) {
        const Cells& longer = current.size() == length ? current : added;
        throw invalid("ambiguous-ordering", ordering_->span,
                      fmt::format("the ordering of {} in {} cannot fill {} from {}", key_,
                                  migrator_.source->name(), counted(length, "row"),
                                  counted(pool.size(), "distinct value")),
                      "an ordering cannot merge a key whose values repeat; use primary_key "
                      "or key_add for the zip")
            .blaming(longer[0].span, "the values: " + join(texts(longer), ", "));
    }
    Cells merged;
    for (auto kept = std::prev(pool.end(), static_cast<std::ptrdiff_t>(length)); kept != pool.end();
         ++kept) {
        merged.push_back(*kept->second);
    }
    return merged;
}

}  // namespace varsolve
