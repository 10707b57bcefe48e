#include "lint/registry.hpp"

namespace varsolve::rules::newest_build_drops_cuda {

extern const Rule rule{.name = "newest-build-drops-cuda",
                       .severity = Severity::Warning,
                       .summary = "A job installs only through an older build of a pinned package.",
                       .page = R"(
This needs `--channel`. For example, build 0 of nccl 2.8.4.1 has CUDA 9.2, and build 2 dropped it.
The job works today, but it misses the rebuild's fixes, and is likely to break when the pin moves.

Ask that feedstock to restore the CUDA, pin a version whose newest build has it, or drop the CUDA.)",
                       .check = check_channels};

}  // namespace varsolve::rules::newest_build_drops_cuda
