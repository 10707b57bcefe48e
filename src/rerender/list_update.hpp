#pragma once

#include "compare/changes.hpp"
#include "feedstock/tree.hpp"
#include "smithy/matrix.hpp"

namespace varsolve {

/// How one job differs in one list.
struct ListChange {
    std::string file;
    /// Of the entry in a workflow; otherwise 0.
    int line = 0;
    JobChange::Kind kind = JobChange::Kind::Changed;
    /// Empty for a setting of the whole list.
    std::string job;
    /// For a changed entry, the fields that differ.
    std::map<std::string, KeyChange> fields;
};

/// What a rerender would do to the job lists of the workflows, README.md and pixi.toml. It owns all
/// that it holds.
struct ListUpdate {
    struct Uncompared {
        std::string file;
        std::string reason;
    };

    std::vector<ListChange> changes;
    /// The paths of the lists that were compared.
    Strings compared;
    std::vector<Uncompared> uncompared;
    /// The edits that make `changes`, unless there is an obstacle.
    std::vector<FileChange> edits;
    /// Why editing the lists is not enough.
    Strings obstacles;
};

/// For a matrix that did not fail. `committed` are the job files of the platforms that it has
/// rendered; the entries of other platforms stay. Safe to call from many threads.
ListUpdate update_lists(const Matrix& matrix, const Tree& tree,
                        const std::vector<FilePtr>& committed);

}  // namespace varsolve
