#pragma once

#include "base/finding.hpp"
#include "feedstock/inputs.hpp"

namespace varsolve {

/// The platform itself where conda-forge has machines for it, and otherwise its OS on x86-64.
Platform usual_build_platform(const Platform& platform);

/// The edit of conda-forge.yml that has `platform` built on `host`. Throws Error if the file is so
/// written that the lines cannot be added.
FileChange enabling_platform(const Inputs& inputs, const Platform& platform, const Platform& host);

}  // namespace varsolve
