#pragma once

#include "compare/changes.hpp"
#include "feedstock/git_repository.hpp"
#include "feedstock/inputs.hpp"

namespace varsolve {

/// A commit, and the differences that it brought.
struct BlamedCommit {
    Owner repository = Owner::Pinning;
    GitCommit commit;
    /// The merge through which it came, if it is from a branch.
    std::string merged_by;
    /// Whether the commit before cannot be rendered, so that the cause may be a little earlier.
    bool follows_failure = false;
    std::vector<JobChange> changes;
};

struct Blame {
    /// The pinning's, and then the feedstock's, each newest first.
    std::vector<BlamedCommit> commits;
    /// Differences that come from edits which are not committed yet.
    std::vector<JobChange> uncommitted;
    /// Those for which no commit was found.
    std::vector<JobChange> unexplained;
    /// What could not be searched.
    std::vector<Finding> findings;
    Exit exit = Exit::Fine;
};

/// Finds the commit behind each of `changes`, which `check` has found in the feedstock on disk, by
/// rendering earlier revisions of it and of its pinning. Throws Error if neither has a history.
Blame find_blame(const Inputs& inputs, const std::vector<JobChange>& changes);

}  // namespace varsolve
