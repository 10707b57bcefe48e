#pragma once

#include "smithy/variants/entry.hpp"
#include "syntax/template/selectors.hpp"

namespace varsolve {

/// One thing that a render did to a value or a line, recorded at the moment it was done. Lint and
/// explain read these, and never work the cause out again. It points into the Matrix.
struct Decision {
    enum class Cause {
        Selector,        ///< The line's selector is false.
        ListAsSelector,  ///< The line ends in a list in brackets, which is taken for a selector.
        Condition,       ///< It is in a branch of variants.yaml that is not taken.
        Redefined,       ///< Its own file defines the key again.
        Overridden,      ///< A later config's list for the key lacks it.
        PartOfZip,       ///< Its config sets only part of a zip, with another number of rows.
        Replaced,        ///< A migrator has a higher value at the same position.
        NotHigher,       ///< It is the migrator's, and the value at its position is higher.
        Outranked,       ///< The migrator's `ordering` keeps other values.
        Moved,           ///< The migrator's `ordering` keeps it, at another position.
        RowReplaced,     ///< It goes with its row, whose value of the `primary_key` is replaced.
        RowNotTaken,     ///< It is the migrator's, and in no row that the `primary_key` brings in.
        CutOff,          ///< `key_add` cuts its list to the length of the shortest in the zip.
        Removed,         ///< `key_remove` names it.
        RowRemoved,      ///< It goes with a row that `key_remove` takes away.
        Skipped,         ///< The recipe skips variants that have it.
    };

    Cause cause;
    Span asked;
    Span decided;
    /// The list that held the value. Null for a decision about a whole line or variant.
    const Entry* entry = nullptr;
    std::size_t position = 0;
    /// The value that won, if one did.
    const Cell* winner = nullptr;
    /// For a skip, how many variants it took.
    std::size_t count = 1;

    static Decision about(const Entry& entry, std::size_t position, Cause cause, Span decided,
                          const Cell* winner = nullptr);

    bool is_about(std::string_view key) const { return entry != nullptr && entry->key == key; }
    const Cell& value() const { return entry->values[position]; }
};
using Decisions = std::vector<Decision>;

/// A decision for each line that the outcome of the file's selectors leaves out.
void record_false_selectors(const SourceFile& file, const SelectedText::Outcome& outcome,
                            Decisions& decisions);

/// A decision for each list in brackets that ends a line. It is the same on every platform.
Decisions lists_read_as_selectors(const SourceFile& file);

}  // namespace varsolve
