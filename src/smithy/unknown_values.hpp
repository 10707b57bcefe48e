#pragma once

#include "smithy/job_packages.hpp"

/// A recipe is read once for each way in which its conditions on unknown values can come out.
namespace varsolve {

/// Calls `make_jobs`, which fills in the platform's recipe and jobs, for each such case. Throws
/// Error unless all give the same job files. The first case stays, with a note on what is unknown.
void make_jobs_for_any_value(const Inputs& inputs, PlatformMatrix& platform,
                             const std::function<void(PlatformMatrix&)>& make_jobs);

/// The same for one job's packages. What differs, or holds an unknown value, is left open.
void read_packages_for_any_value(const Inputs& inputs, JobPackages& job,
                                 const std::function<void(JobPackages&)>& read);

}  // namespace varsolve
