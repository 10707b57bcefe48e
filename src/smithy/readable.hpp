#pragma once

#include "smithy/matrix.hpp"

/// Files that make a rerender fail whatever the matrix would be. These throw Error.
namespace varsolve {

/// What conda-smithy opens, and for the most part parses whole, before it applies any selector: in
/// _read_forge_config, get_migrations_in_dir and _render_ci_provider.
void check_readable(const Inputs& inputs);

/// conda-smithy's generate_yum_requirements, for a platform that has jobs.
void check_yum_requirements(const Inputs& inputs, const PlatformPlan& plan);

}  // namespace varsolve
