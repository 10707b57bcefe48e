#pragma once

#include <span>

#include "index/feasibility.hpp"
#include "solve/facts.hpp"
#include "solve/solve.hpp"

namespace varsolve {

struct HostSpec {
    MatchSpec spec;
    /// The value or the recipe's line that sets it.
    Label where;
    bool pinned = false;
    bool lowered = false;
};

/// What one build of a job asks of the channels.
struct HostNeeds {
    /// Without the recipe's own outputs, and without pins that name no conda package, as "dev"
    /// does.
    std::vector<HostSpec> specs;
    std::optional<Fact> cuda;
    /// The glibc that it builds for: from the recipe's own sysroot, else c_stdlib_version, else
    /// cdt_name, else the image. None off Linux, and where no key tells.
    std::optional<Fact> glibc;
    /// The glibc that it is built on, if that is known and newer.
    std::optional<Version> image_glibc;
    /// Whether host may get a later CUDA of the same major version.
    bool admits_later_cuda = false;

    Target target() const;
};

/// `lowered` holds the pins that solving lowered in this job.
HostNeeds host_needs(const Job& job, const Build& build, const PlatformMatrix& platform,
                     const RuleSet& rules, std::span<const Lowered* const> lowered);

}  // namespace varsolve
