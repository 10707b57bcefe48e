#pragma once

#include "compare/package_changes.hpp"
#include "report/document.hpp"
#include "smithy/job_packages.hpp"

namespace varsolve {

/// A job's JSON with "packages", which is null if the recipe fails with the job's file.
Json job_packages_json(const JobPackages& job);

/// Each job, with a line for each of its packages.
std::string packages_text(const std::vector<JobPackages>& jobs, const Style& style);

/// One job in full: its keys, and each requirement of each package with the lines behind it.
std::string job_text(const JobPackages& job, const Style& style);

/// Adds the changes to the document's text, Markdown and JSON.
void show_package_changes(Document& document, const std::vector<PackageChange>& changes);

}  // namespace varsolve
