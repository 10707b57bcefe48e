#pragma once

#include "smithy/matrix.hpp"

namespace varsolve {

/// Whether the recipe comes out the same for every value of a lone key, beside the other values of
/// each build. False also where that cannot be told. It does not look at pins or at scripts.
bool reads_alike(const Inputs& inputs, const PlatformMatrix& platform, const Entry& key);

}  // namespace varsolve
