#pragma once

#include "smithy/matrix.hpp"

namespace varsolve {

/// What rattler-build, or pixi, makes of the variant files of a recipe.yaml when no conda-smithy is
/// in between. A later file replaces whole keys, and the last `zip_keys` counts. Appends a stage
/// for each file. Throws Error.
VariantSpec merge_as_rattler_build(const Inputs& inputs, PlatformMatrix& platform);

}  // namespace varsolve
