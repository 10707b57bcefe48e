#include "lint/rule.hpp"

namespace varsolve::rules::ignored_config {

void check(Linter& linter) {
    const Inputs& inputs = linter.inputs;
    if (!inputs.variants_yaml || inputs.is_recipe_yaml()) return;
    Fault& fault = linter.report("", Span{inputs.variants_yaml.get(), 1},
                                 "variants.yaml is not read beside meta.yaml");
    fault.notes = {"move its keys to conda_build_config.yaml"};
}

extern const Rule rule{.name = "ignored-config",
                       .severity = Severity::Warning,
                       .summary = "variants.yaml is not read beside meta.yaml.",
                       .page = R"(
Only rattler-build reads `variants.yaml`, so with a `meta.yaml` recipe none of its pins count. Move
its keys to `conda_build_config.yaml`.)",
                       .check = check};

}  // namespace varsolve::rules::ignored_config
