#pragma once

#include "smithy/matrix.hpp"

namespace varsolve {

/// What conda-smithy's _render_ci_provider will produce, faults included. It reads nothing but
/// `inputs`, and reports a fault of the feedstock in the result instead of throwing. Safe to call
/// from many threads.
Matrix render(const Inputs& inputs);

/// The same up to each platform's `stages` and `space`, for inputs that need have no recipe.
/// It covers `inputs.platforms`, or else the feedstock's.
Matrix render_variants(const Inputs& inputs);

/// The jobs that one platform of `matrix` would have if its files had given `spec`, whose zips must
/// be whole. The result has no stages.
PlatformMatrix render_spec(const Matrix& matrix, const PlatformMatrix& platform, VariantSpec spec);

}  // namespace varsolve
