#pragma once

#include "smithy/matrix.hpp"

namespace varsolve {

/// Parts of a solved job whose job files, given one at a time to `conda-build -m` or
/// `rattler-build -m`, build exactly that job, whichever other configs the tool reads first.
/// Each sets one row of every zip group that the job touches, the keys that the recipe does not use
/// included: a group that is only partly set fails, or brings back the rows of the earlier files.
std::vector<Job> variant_configs(const Job& job, const Matrix& matrix);

}  // namespace varsolve
