#include "lint/forge/unheard.hpp"
#include "lint/rule.hpp"

namespace varsolve::rules::misspelled_provider {

void check(Linter& linter) {
    for (const WrittenSetting& written : WrittenSettings::of(linter.inputs.forge_config)) {
        if (written.odd_values.empty() || written.setting->choices != kProviderChoices) continue;
        const bool is_entry = written.section->path == "provider";
        if (is_entry && !homes_of(written, *written.section).empty()) continue;
        for (const YamlNode* value : written.odd_values) {
            UnheardSetting unheard = misspelled_value_of(
                written, *value,
                fmt::format(
                    "`{}` is no provider, so {}", value->text,
                    is_entry ? "nothing runs jobs on " + written.key->text : "it selects nothing"));
            if (unheard.advice.empty())
                unheard.advice = "write default, azure or github_actions, or None for no jobs";
            report_unheard(linter, std::move(unheard));
        }
    }
}

extern const Rule rule{
    .name = "misspelled-provider",
    .summary = "conda-forge.yml names a provider that conda-smithy does not know.",
    .page = R"(
conda-smithy compares the whole name, and takes any that it does not know as "no provider". So
`win_64: circleci`, `osx_64: Azure` and `linux_aarch64: true` each leave the platform without jobs.
`None`, `false` and `disabled` say just that, and are not reported.

It is an error if the right name gives other jobs, and otherwise a warning. The repair corrects the
name.)",
    .check = check,
    .needs_no_render = true};

}  // namespace varsolve::rules::misspelled_provider
