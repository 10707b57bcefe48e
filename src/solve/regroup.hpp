#pragma once

#include "solve/judge.hpp"
#include "solve/solve.hpp"

namespace varsolve {

/// A job of the solution, before names are made distinct.
struct SolvedJob {
    Job job;
    std::vector<const Build*> builds;
    /// Their `job` is not yet set.
    std::vector<Lowered> lowered;
};

/// The job's possible rows with their pins lowered: as one job if a job file can hold exactly
/// those, or else split, with the keys that tell the parts apart added to their names.
std::vector<SolvedJob> regroup(const Job& job, const std::vector<Verdict>& rows,
                               const RuleSet& rules);

/// Merges the jobs that lowering made equal, tells apart those that only share a name, and sorts.
void settle_names(std::vector<SolvedJob>& jobs);

}  // namespace varsolve
