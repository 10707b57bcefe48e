#pragma once

#include "smithy/jobs/job.hpp"

namespace varsolve {

/// The job file, byte for byte as conda-smithy writes it.
std::string job_file_text(const Job& job);

/// Reads a committed job file. The name and platform come from the file's name.
Job parse_job_file(const SourceFile& file);

}  // namespace varsolve
