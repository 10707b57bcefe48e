#pragma once

#include "base/finding.hpp"
#include "base/text.hpp"

namespace varsolve {

/// One step that a repair may take.
struct Edit {
    /// In the imperative: "delete .ci_support/migrations/cuda110.yaml".
    std::string description;
    std::vector<FileChange> changes;
    /// The place that the edit blames.
    Label where;
    /// Whether it settles something that the files leave open.
    bool chooses = false;
    /// Whether it is meant to take values out of the matrix.
    bool narrows = false;
    /// The keys that it is meant to change, besides those of its fault.
    Strings keys;
};

using Edits = std::vector<Edit>;

/// Takes out `removed` lines from `line` on, and puts `inserted` in their place.
struct LineEdit {
    int line = 0;
    int removed = 0;
    Strings inserted;
};

using LineEdits = std::vector<LineEdit>;

/// Keeps the byte order mark and every other line as stored. New lines end as the file's first
/// does.
FileChange edit_lines(const SourceFile& file, LineEdits edits);

/// Replaces the first `from` in the line that is not part of a longer word or version.
LineEdit replace_in_line(Span line, std::string_view from, std::string_view to);

/// The place of the first such `word` in `text`, or npos.
std::size_t find_word(std::string_view text, std::string_view word);

/// `first` and then `second`, as one change for each file.
std::vector<FileChange> compose(std::vector<FileChange> first,
                                const std::vector<FileChange>& second);

/// Owner::Pinning if any of the changes touches it.
Owner target_of(const std::vector<FileChange>& changes);

}  // namespace varsolve
