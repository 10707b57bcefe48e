#pragma once

#include "base/disk.hpp"
#include "feedstock/tree.hpp"
#include "smithy/matrix.hpp"

namespace varsolve {

/// --out: writes the job files, and makes the folder even if there are none. It deletes nothing,
/// but says so on stderr if other job files are there.
void write_job_files(const fs::path& folder, const std::vector<Job>& jobs);

/// `render --write`: brings .ci_support up to date with a matrix that did not fail, and says what
/// it did. Without `force` it throws Error, changing nothing, if the CI workflows would no longer
/// match the job files. `findings` gains one for each migrator that it keeps out of doubt.
std::string rerender(const Matrix& matrix, const DiskTree& tree, bool force,
                     std::vector<Finding>& findings);

}  // namespace varsolve
