#pragma once

#include "feedstock/inputs.hpp"

namespace varsolve {

/// How conda-forge.yml has one platform built.
struct PlatformPlan {
    Platform platform;
    /// Where the job runs: another platform, if it cross-compiles.
    Platform build_platform;
    std::string provider;
    /// The line that chose the provider; none for a default.
    Span span;
    bool keeps_noarch = false;
    /// The variables that a rerender has set by the time it reaches this platform.
    Environment environment;
};

/// Every platform that the feedstock enables, in order of name, as conda-smithy's
/// _get_platforms_of_provider and _render_ci_provider find them. With `add_requested`, also any
/// other that `inputs.platforms` names.
std::vector<PlatformPlan> plan_platforms(const Inputs& inputs, bool add_requested);

}  // namespace varsolve
