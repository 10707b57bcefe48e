#pragma once

#include "smithy/variants/variant_spec.hpp"

namespace varsolve {

/// conda-build's layering: each file over the ones before it, and all over `defaults`.
/// `pinning` may be null. Appends a stage for each file.
/// Throws Error, leaving the stages that were done.
VariantSpec layer_configs(const ConfigPtr& defaults, const ConfigPtr& pinning,
                          const std::vector<ConfigPtr>& locals, std::vector<Stage>& stages);

}  // namespace varsolve
