#include "lint/rule.hpp"

namespace varsolve::rules::platform_not_enabled {

void check(Linter& linter) {
    for (Finding& note : linter.matrix.not_enabled(linter.asked)) linter.report(std::move(note));
}

extern const Rule rule{
    .name = "platform-not-enabled",
    .severity = Severity::Note,
    .summary = "The --platform flag names a platform that conda-forge.yml does not enable.",
    .page = R"(
The feedstock has no jobs there, so nothing was checked for it. To build for it, add the platform
under `build_platform` or `provider`.)",
    .check = check};

}  // namespace varsolve::rules::platform_not_enabled
