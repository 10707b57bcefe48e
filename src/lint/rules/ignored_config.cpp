#include "lint/rule.hpp"
#include "lint/stray_configs.hpp"

namespace varsolve::rules::ignored_config {

void check(Linter& linter) {
    for (const StrayConfig& stray : stray_configs(linter.inputs, linter.options.settings)) {
        Fault& fault = linter.report(stray.file->path(), Span{stray.file.get(), 1}, stray.message);
        fault.notes = {stray.advice};
    }
}

extern const Rule rule{.name = "ignored-config",
                       .severity = Severity::Warning,
                       .summary = "A config or a migrator is under a name that nothing reads.",
                       .page = R"(
Each file is read under one name and in one folder. None of the pins in `conda_build_config.yml`
count, nor those of a config in the feedstock's root, of `variants.yaml` beside `meta.yaml`, or of a
migrator that is not `.ci_support/migrations/NAME.yaml`. The same goes for `conda-forge.yaml`,
`.varsolve.yml` and a second recipe. Rename the file as the finding says. A backup such as
`NAME.yaml.bak` is left alone, and so is a file that the recipe or its scripts name.)",
                       .check = check,
                       .needs_no_render = true};

}  // namespace varsolve::rules::ignored_config
