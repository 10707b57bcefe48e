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
    /// Whether it only puts right what was mistyped. Such edits are tried first, for every fault.
    bool undoes_slip = false;
    /// One of several meanings. It is only suggested, unless the committed jobs bear it out.
    bool is_guess = false;
    /// Why it may only ever be suggested, as when it makes a skip say something else; or empty.
    std::string objection;
    /// The values that it deletes from a file, and that the file has nowhere else.
    std::vector<std::pair<std::string, std::string>> deletes;
    /// The value that the slip had mangled, which nobody misses.
    std::string mangled;
};

using Edits = std::vector<Edit>;

/// The same edits, each marked as one that settles something.
Edits as_choices(Edits edits);

/// The same, each marked as a guess.
Edits as_guesses(Edits edits);

/// A slip in the typing of a line, and the text that puts it right.
struct Slip {
    /// With what is wrong there.
    Label where;
    /// As in Edit.
    std::string description;
    TextEdits undo;
    /// False where the author may have meant something else.
    bool is_certain = true;

    Edit edit() const;
};

/// Whether any of the changes is to a file of that owner.
bool touches(const std::vector<FileChange>& changes, Owner owner);

/// `first` and then `second`, as one change for each file.
std::vector<FileChange> compose(std::vector<FileChange> first,
                                const std::vector<FileChange>& second);

/// A patch of the stored bytes, for `git apply` or `patch -p1` in the feedstock's root. For a file
/// of the pinning, the path starts at the pinning's folder.
/// The files of the pinning are shown as lying in `pinning_folder`, which ends in a slash.
std::string unified_diff(std::vector<FileChange> changes, std::string_view pinning_folder = {});

}  // namespace varsolve
