#pragma once

#include "explain/loss.hpp"
#include "solve/solve.hpp"

namespace varsolve {

/// Why no job of the platform has the value, or that one does. Where several files ask for the
/// value, it follows the last of them.
Finding why_not(const Matrix& matrix, const Solution& solution, const PlatformMatrix& platform,
                const Wanted& wanted);

}  // namespace varsolve
