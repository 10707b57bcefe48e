#pragma once

#include "smithy/matrix.hpp"

namespace varsolve {

/// The job of that name or file, or else the only one whose name has that part. Throws Error,
/// with the names to choose from, if there is none or several.
const Job& find_job(const Matrix& matrix, std::string_view part);

}  // namespace varsolve
