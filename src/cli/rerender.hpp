#pragma once

#include "feedstock/tree.hpp"
#include "smithy/matrix.hpp"

namespace varsolve {

/// `render --write`: brings .ci_support up to date with a matrix that did not fail, and says what
/// it did. Without `force` it throws Error, changing nothing, if the CI workflows would no longer
/// match the job files.
std::string rerender(const Matrix& matrix, const DiskTree& tree, bool force);

}  // namespace varsolve
