#pragma once

#include "base/disk.hpp"
#include "smithy/jobs/job.hpp"

namespace varsolve {

/// The writes that put each job's file into `folder`.
std::vector<DiskWrite> job_file_writes(const fs::path& folder, const std::vector<Job>& jobs);

/// --out: writes the job files, and makes the folder even if there are none. It deletes nothing,
/// but says so on stderr if other job files are there.
void write_job_files(const fs::path& folder, const std::vector<Job>& jobs);

}  // namespace varsolve
