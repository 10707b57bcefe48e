#pragma once

#include "edit/text_edit.hpp"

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

/// The same edits, each marked as one that settles something.
Edits as_choices(Edits edits);

/// Whether any of the changes is to a file of that owner.
bool touches(const std::vector<FileChange>& changes, Owner owner);

/// `first` and then `second`, as one change for each file.
std::vector<FileChange> compose(std::vector<FileChange> first,
                                const std::vector<FileChange>& second);

/// A patch of the stored bytes, for `git apply` or `patch -p1` in the feedstock's root. For a file
/// of the pinning, the path starts at the pinning's folder.
std::string unified_diff(std::vector<FileChange> changes);

}  // namespace varsolve
