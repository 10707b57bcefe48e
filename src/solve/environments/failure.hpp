#pragma once

#include "smithy/packages/package.hpp"
#include "solve/environments/machine.hpp"

namespace varsolve {

/// One environment of one package of a job.
struct EnvironmentRequest {
    /// "build", "host", "run" or "test".
    std::string_view name;
    const OutputPackage& package;
    const Platform& platform;
    /// Those in `Other` are constraints.
    JobRequirements requirements;
    /// Whether they hold the package itself, and all that it needs.
    bool installs_package = false;
    /// The job's outputs that are built only later.
    Strings unbuilt;
    /// Whether the build tool lets it pass that one of those is missing.
    bool excuses_unbuilt = false;
};

/// The requirements that the conflict's core is made of, in the recipe's order.
JobRequirements culprits_of(const EnvironmentRequest& request, const Conflict& conflict);

/// Says in a maintainer's words why the environment does not solve, with the line behind each part.
Finding unsolvable_finding(const EnvironmentRequest& request, const Conflict& conflict,
                           PackageIndex& index, const Machine& machine,
                           const PlatformMatrix& platform);

}  // namespace varsolve
