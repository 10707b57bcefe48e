#pragma once

#include "smithy/recipe/build.hpp"
#include "solve/job_rows.hpp"
#include "solve/rule_set.hpp"

namespace varsolve {

/// The key by which conda-forge tells CUDA builds apart.
inline constexpr std::string_view kCudaKey = "cuda_compiler_version";

/// The facts that code outside the rules asks for. The rules' data says how each is read.
inline constexpr std::string_view kCudaFact = "cuda";
inline constexpr std::string_view kGlibcFact = "glibc";

/// A version that a variant key states or implies.
struct Fact {
    Version version;
    /// The key, or the requirement, and the value that it was read from.
    std::string key;
    Cell cell;
};

/// None if the row does not settle it.
std::optional<Fact> find_fact(std::string_view name, const Row& row, const Platform& platform,
                              const RuleSet& rules);

/// The glibc that the job builds for: from c_stdlib_version, else cdt_name, else the image. The
/// lowest, if the job has several; none off Linux and where no key tells. Given the job's builds,
/// a sysroot that the recipe pins itself comes first.
std::optional<Fact> glibc_of(const Job& job, const RuleSet& rules,
                             const std::vector<const Build*>& builds = {});

/// The job's CUDA; the lowest, if it has several. None for a CPU job.
std::optional<Fact> cuda_of(const Job& job, const RuleSet& rules);

}  // namespace varsolve
