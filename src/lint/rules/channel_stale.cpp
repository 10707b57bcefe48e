#include "lint/registry.hpp"

namespace varsolve::rules::channel_stale {

extern const Rule rule{.name = "channel-stale",
                       .severity = Severity::Warning,
                       .summary = "A channel could not be downloaded, so its cached copy was used.",
                       .page = R"(
Recent builds may be missing from the answer. Run the command again, or pass `--offline` to use the
cache without this warning.)",
                       .check = check_channels};

}  // namespace varsolve::rules::channel_stale
