#include "lint/registry.hpp"

namespace varsolve::rules::channel_gap {

extern const Rule rule{
    .name = "channel-gap",
    .severity = Severity::Warning,
    .summary = "The channels lack the version that a dependency of a dependency needs.",
    .page = R"(
This needs `--channel`. The job's own pins do not conflict, and the index is usually a partial one.
For example, `webp` needs `zlib 1.1.*`, and only 1.2 is there. Add the channel that has it.)",
    .check = check_channels};

}  // namespace varsolve::rules::channel_gap
