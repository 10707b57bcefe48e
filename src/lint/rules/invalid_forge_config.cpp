#include "lint/rule.hpp"

namespace varsolve::rules::invalid_forge_config {

extern const Rule rule{.name = "invalid-forge-config",
                       .summary = "conda-forge.yml has a setting that conda-smithy fails on.",
                       .page = R"(
For example, `build_platform` names something that is no platform, or `conda_build_tool` does not
fit the recipe's format. The finding says what to write instead.)"};

}  // namespace varsolve::rules::invalid_forge_config
