#pragma once

#include "smithy/matrix.hpp"
#include "solve/judge.hpp"

namespace varsolve {

/// Variants of one rendered job that cannot be built.
struct Pruned {
    /// The rendered job, cut down to those variants.
    Job job;
    std::string rule;
    std::string reason;
    /// The keys that clash.
    Strings keys;
};

/// A pin that was set to the last supported version.
struct Lowered {
    /// The solved job's name.
    std::string job;
    Platform platform;
    std::string key;
    std::string from;
    std::string to;
    std::string rule;
    std::string reason;
    /// Whether a channel has it; none if no channel was asked.
    std::optional<bool> available;
};

/// A CUDA version that lost every job on a platform.
struct Lost {
    Platform platform;
    std::string key;
    Cell value;
};

/// A matrix without its impossible variants, and with last-supported pins. Its origins and builds
/// point into the Matrix and the RuleSet, which must outlive it.
struct Solution {
    /// In order of platform and name.
    std::vector<Job> jobs;
    /// For each of `jobs`, the builds that it runs. Their variants hold the pins before lowering.
    std::vector<std::vector<const Build*>> builds;
    std::vector<Pruned> pruned;
    std::vector<Lowered> lowered;
    std::vector<Lost> lost;
    /// What solving could not put right: an error for each lost value and for a platform left with
    /// no job, and a warning for each pin that the recipe writes itself.
    std::vector<Finding> findings;
};

/// Empty if the render failed.
Solution solve(const Matrix& matrix, const RuleSet& rules);

/// Parts of a solved job whose job files, given one at a time to `conda-build -m` or
/// `rattler-build -m`, build exactly that job, whichever other configs the tool reads first.
/// Each sets one row of every zip group that the job touches, the keys that the recipe does not use
/// included: a group that is only partly set fails, or brings back the rows of the earlier files.
std::vector<Job> variant_configs(const Job& job, const Matrix& matrix);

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
