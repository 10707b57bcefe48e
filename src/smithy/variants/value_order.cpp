#include "smithy/variants/value_order.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "spec/version.hpp"

namespace varsolve {
namespace {

/// conda-smithy reads "3.9.* *_cpython" as the version 3.9.1.1_cpython.
std::string comparable_text(const Cell& cell) {
    return replace_all(replace_all(cell.text, " ", "."), "*", "1");
}

std::string source_name(const Cell& cell) {
    return cell.span.file != nullptr ? std::string(cell.span.file->name())
                                     : "conda-build's defaults";
}

}  // namespace

std::size_t ValueOrder::rank(const Cell& cell) const {
    if (ordering_ == nullptr) return 0;
    const Cell* found = find_cell(ordering_->values, cell.text);
    if (found != nullptr && cell.type == Cell::Type::Text) return found - ordering_->values.data();
    Error error = invalid(
        "ordering-misses-value", ordering_->span,
        fmt::format("the ordering of {} in {} lacks {}, which comes from {}", key_,
                    migrator_.source->name(), cell.text, source_name(cell)),
        found != nullptr
            ? "put the value in quotes, so that it is text like the ordering's"
            : "an ordering must list every value that the key has when the migrator applies");
    error.finding().culprits = {{cell.span, "", "not in that ordering"}};
    throw error;
}

bool ValueOrder::below(const Cell& left, const Cell& right) const {
    if (ordering_ != nullptr) return rank(left) < rank(right);
    const std::string left_text = comparable_text(left);
    const std::string right_text = comparable_text(right);
    const auto left_version = Version::parse(left_text);
    const auto right_version = Version::parse(right_text);
    if (left.type == Cell::Type::Text) {
        if (left_version) return right_version && *left_version < *right_version;
        if (!right_version) return left_text < right_text;
    }
    Error error = invalid(
        "unordered-values", left.span,
        fmt::format("{} cannot merge {}: {} from {} is not a version that {} can be compared with",
                    migrator_.source->name(), key_, left.text, source_name(left), right.text),
        left.type == Cell::Type::Text
            ? "write a plain version here, or give the migrator an ordering for this key"
            : "put the value in quotes");
    error.finding().culprits = {{right.span, "", "compared with this"}};
    throw error;
}

Cells ValueOrder::merge(const Cells& current, const Cells& added) const {
    if (ordering_ != nullptr) return merge_by_ordering(current, added);
    Cells merged = current.size() >= added.size() ? current : added;
    for (std::size_t i = 0; i < std::min(current.size(), added.size()); ++i) {
        merged[i] = below(current[i], added[i]) ? added[i] : current[i];
    }
    return merged;
}

Cells ValueOrder::merge_by_ordering(const Cells& current, const Cells& added) const {
    std::map<std::size_t, const Cell*> pool;
    for (const Cells* side : {&current, &added}) {
        for (const Cell& cell : *side) pool.emplace(rank(cell), &cell);
    }
    const std::size_t length = std::max(current.size(), added.size());
    if (pool.size() == 1) return Cells(length, *pool.begin()->second);
    if (pool.size() < length) {
        Error error = invalid("ambiguous-ordering", ordering_->span,
                              fmt::format("the ordering of {} in {} cannot fill {} from {}", key_,
                                          migrator_.source->name(), counted(length, "row"),
                                          counted(pool.size(), "distinct value")),
                              "an ordering cannot merge a key whose values repeat; use primary_key "
                              "or key_add for the zip");
        const Cells& longer = current.size() == length ? current : added;
        error.finding().culprits = {
            {longer[0].span, "", "the values: " + join(texts(longer), ", ")}};
        throw error;
    }
    Cells merged;
    for (auto kept = std::prev(pool.end(), static_cast<std::ptrdiff_t>(length)); kept != pool.end();
         ++kept) {
        merged.push_back(*kept->second);
    }
    return merged;
}

}  // namespace varsolve
