#pragma once

#include "smithy/recipe/build.hpp"
#include "solve/job_rows.hpp"
#include "solve/rule_set.hpp"

namespace varsolve {

/// The key by which conda-forge tells CUDA builds apart.
inline constexpr std::string_view kCudaKey = "cuda_compiler_version";

/// The rules' data says how this fact is read.
inline constexpr std::string_view kCudaFact = "cuda";

/// A version that a variant key states or implies.
struct Fact {
    Version version;
    /// The key, or the requirement, and the value that it was read from.
    std::string key;
    Cell cell;
};

/// None if the row does not settle it. Given a build, what the recipe pins itself comes first.
std::optional<Fact> find_fact(std::string_view name, const Row& row, const Platform& platform,
                              const RuleSet& rules, const Build* build = nullptr);

/// The job's CUDA; the lowest, if it has several. None for a CPU job.
std::optional<Fact> cuda_of(const Job& job, const RuleSet& rules);

/// The highest value of a fact, such as gcc, that the rules allow beside a CUDA compiler.
std::optional<LastSupported> highest_with_cuda(std::string_view fact, const Version& cuda,
                                               const Platform& platform, const RuleSet& rules);

/// None for a CPU build, and for an output of a CUDA job that has nothing to do with CUDA.
std::optional<Fact> cuda_of_build(const Row& row, const Build& build, const Platform& platform,
                                  const RuleSet& rules);

}  // namespace varsolve
