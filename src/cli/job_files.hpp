#pragma once

#include "base/disk.hpp"
#include "feedstock/tree.hpp"
#include "smithy/matrix.hpp"

namespace varsolve {

/// --out: writes the job files, and makes the folder even if there are none. It deletes nothing,
/// but says so on stderr if other job files are there.
void write_job_files(const fs::path& folder, const std::vector<Job>& jobs);

/// Makes all of the changes to the feedstock, or none.
void write_changes(const DiskTree& tree, const std::vector<FileChange>& changes);

}  // namespace varsolve
