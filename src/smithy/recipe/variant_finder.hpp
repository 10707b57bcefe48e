#pragma once

#include <set>

#include "smithy/recipe/build.hpp"

namespace varsolve {

/// Answers questions about the variants that a recipe was offered, at a cost that follows the size
/// of the answer.
class VariantFinder {
public:
    enum class Match {
        Equal,
        /// conda-build's filter_by_key_value takes 3.1 to agree with 3.10, as part of its text.
        Part,
    };

    VariantFinder(const VariantSpace& space, VariantBox offered)
        : space_(space), offered_(std::move(offered)) {}

    const VariantBox& offered() const { return offered_; }
    /// Those of `keys` that have more than one value.
    KeySet varying(const KeySet& keys);
    /// The variants that agree with `variant` on `keys`. Its own row comes first on each axis.
    VariantBox agreeing(const Variant& variant, const KeySet& keys, Match match);
    /// A text that is the same for two variants just when they agree on `keys`.
    std::string signature(const Variant& variant, const KeySet& keys) const;

private:
    struct Column {
        std::unordered_map<std::string_view, Positions> rows;
        std::set<std::size_t> lengths;
    };

    const Column& column(const Entry& entry);
    Positions matching_rows(const Entry& entry, std::string_view text, Match match);

    const VariantSpace& space_;
    VariantBox offered_;
    std::unordered_map<const Entry*, Column> columns_;
};

}  // namespace varsolve
