#include "lint/registry.hpp"

namespace varsolve::rules::resolve_unknown {

extern const Rule rule{.name = "resolve-unknown",
                       .severity = Severity::Warning,
                       .summary = "varsolve cannot tell whether a job's environments solve.",
                       .page = R"(
This needs `--resolve`. The finding says what is missing: the run exports of a package that could not
be downloaded, one of the job's channels or its index for the job's platform,
or a spec that varsolve cannot read. Name a channel that has it, run without `--offline`, or leave
the platform out with `--platform`.)",
                       .check = check_channels};

}  // namespace varsolve::rules::resolve_unknown
