#pragma once

#include "smithy/jobs/job.hpp"

namespace varsolve {

/// The job file, byte for byte as conda-smithy's dump_subspace_config_files writes it.
std::string job_file_text(const Job& job);

/// Reads a committed job file. The name and platform come from the file's name.
Job parse_job_file(const SourceFile& file);

/// Whether `scalar_text` can write the cell: printable ASCII on one line.
bool is_writable(const Cell& cell);

/// `text` in quotes if it would otherwise be read as something else, and folded as it would be
/// after a list's dash at the left margin.
std::string scalar_text(std::string_view text);

}  // namespace varsolve
