#pragma once

#include "smithy/matrix.hpp"

namespace varsolve {

/// What conda-smithy fails on, in the way that conda-forge.yml has things built. Each throws Error.

/// Before any platform: conda-smithy's _load_forge_config.
void check_settings(const Inputs& inputs);

/// Before a platform's variant files are read, so also where the recipe skips it.
void check_platform(const Inputs& inputs, const PlatformPlan& plan);

/// Once they are read.
void check_provider(const PlatformPlan& plan, const VariantSpec& spec);

/// Where the platform has jobs, and the provider's workflow is written.
void check_runner(const Inputs& inputs, const PlatformPlan& plan, const std::vector<Job>& jobs);

}  // namespace varsolve
