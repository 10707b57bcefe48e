#pragma once

#include "base/finding.hpp"
#include "feedstock/tree.hpp"

namespace varsolve {

/// The two versions of a feedstock that `diff --base` names.
struct DiffSides {
    std::unique_ptr<Tree> base;
    std::unique_ptr<Tree> head;
    /// The base in words: "origin/main", or "the merge base with origin/main".
    std::string base_name;
    /// Set if the merge base was wanted, and there is none.
    std::optional<Finding> warning;
};

/// `named` is a folder, REV, A...B or A..B, and `folder` the feedstock. Unless `direct` is set, a
/// revision stands for its merge base with the other side. `bare` is for a base that is a path.
DiffSides diff_sides(const std::string& named, const std::string& folder, bool direct, bool bare);

}  // namespace varsolve
