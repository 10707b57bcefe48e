#include "lint/registry.hpp"

namespace varsolve::rules::channel_unknown {

extern const Rule rule{.name = "channel-unknown",
                       .severity = Severity::Note,
                       .summary = "Something was not checked, because the channels lack it.",
                       .page = R"(
They lack a pinned package, the job's CUDA, or its whole platform. `varsolve pins` reports this too,
for example when no index is named. Add the channel that has it.)",
                       .check = check_channels};

}  // namespace varsolve::rules::channel_unknown
