#pragma once

#include "smithy/matrix.hpp"
#include "solve/facts.hpp"

namespace varsolve {

/// The job's keys with the one value of each that this build gets. It points into `job`, and into
/// the space for a value that the job no longer has.
Row row_of_build(const Job& job, const Build& build, const VariantSpace& space);

/// None for a CPU build, and for an output of a CUDA job that has nothing to do with CUDA.
std::optional<Fact> cuda_of_build(const Row& row, const Build& build, const Platform& platform,
                                  const RuleSet& rules);

/// A recipe's or a variant's pin as conda-build completes it, so that "2.8" stands for "2.8.*".
/// None for a value that is no constraint, such as "None" or "dev".
std::optional<std::string> completed_pin(std::string_view pin);

}  // namespace varsolve
