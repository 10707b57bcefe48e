#include "lint/registry.hpp"

namespace varsolve::rules::channel_conflict {

extern const Rule rule{
    .name = "channel-conflict",
    .summary = "A job's host requirements do not install with its CUDA and glibc.",
    .page = R"(
This needs `--channel`. The job will fail, and the finding names only the parts that the conflict
needs. For example, every build of cudatoolkit 11.0 needs glibc 2.17, and cos6 has 2.12.

Change one of the marked values, or skip the combination. `varsolve pins` shows what exists.)",
    .check = check_channels};

}  // namespace varsolve::rules::channel_conflict
