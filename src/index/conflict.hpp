#pragma once

#include "index/problem.hpp"

namespace varsolve {

/// Why a problem has no solution.
struct Conflict {
    /// What is left of the problem when nothing more can go without making it solvable.
    Problem core;
    /// A few sentences, each on what one of the core's specs needs.
    Strings reasons;
};

/// For a problem that is not installable. Earlier specs are the first to be left out of the core.
Conflict explain_conflict(PackageIndex& index, const Problem& problem);

}  // namespace varsolve
