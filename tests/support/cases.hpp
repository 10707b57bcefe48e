#pragma once

#include "smithy/matrix.hpp"
#include "support/scratch.hpp"

namespace varsolve::testing {

/// The folders in `parent`, in order of name.
std::vector<fs::path> case_folders(const fs::path& parent);

/// A case's feedstock/ with its pinning: the one beside it, or the one that its case.json names.
Inputs load_case(const fs::path& folder, std::string_view smithy = "3.57");

/// Inputs from memory. Files under pinning/ are the pinning, and the rest are the feedstock.
Inputs inputs_from(const Files& files);

/// Job file name -> content.
Files rendered_files(const Matrix& matrix);

/// The job files in a folder, without migrations/.
Files stored_job_files(const fs::path& folder);

/// The first difference, in words; empty if there is none.
std::string first_difference(const Files& actual, const Files& expected);

}  // namespace varsolve::testing
