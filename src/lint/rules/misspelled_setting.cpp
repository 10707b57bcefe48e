#include "lint/forge/unheard.hpp"
#include "lint/rule.hpp"

namespace varsolve::rules::misspelled_setting {

/// A feedstock may have selectors for a system of its own, and the pinning may have gained one.
bool is_tested_by_a_config(const Inputs& inputs, const YamlNode& value) {
    std::vector<FilePtr> files{inputs.local_config, inputs.variants_yaml, inputs.recipe};
    if (inputs.pinning) files.push_back(inputs.pinning->config);
    append(files, inputs.migrators);
    return std::ranges::any_of(files, [&](const FilePtr& file) {
        return file && (has_text(file->text(), fmt::format("\"{}\"", value.text)) ||
                        has_text(file->text(), fmt::format("'{}'", value.text)));
    });
}

void check_value(Linter& linter, const WrittenSetting& written, const YamlNode& value) {
    const ForgeSetting& setting = *written.setting;
    if (setting.path == "os_version.*" && (is_tested_by_a_config(linter.inputs, value) ||
                                           !homes_of(written, *written.section).empty()))
        return;
    UnheardSetting unheard = misspelled_value_of(
        written, value, fmt::format("`{}` is no value of {}", value.text, written.path()));
    if (unheard.advice.empty()) {
        unheard.advice = "it takes " + replace_all(setting.choices, " ", ", ");
        if (!setting.shapes_jobs()) unheard.harmless = Severity::Note;
    }
    report_unheard(linter, std::move(unheard));
}

void check(Linter& linter) {
    for (const WrittenSetting& written : WrittenSettings::of(linter.inputs.forge_config)) {
        if (written.section->holds != ForgeSetting::Holds::Platforms &&
            !written.meanings.names.empty()) {
            const std::string message = fmt::format("conda-smithy ignores `{}`", written.path());
            report_unheard(linter, misspelled_key_of(written, message));
        }
        for (const YamlNode* value : written.odd_values) {
            if (!is_one_of(written.setting->choices, {kPlatformChoices, kProviderChoices}))
                check_value(linter, written, *value);
        }
    }
}

extern const Rule rule{
    .name = "misspelled-setting",
    .summary = "A key or a value in conda-forge.yml is one slip away from a real one.",
    .page = R"(
conda-smithy passes over a key that it does not know. With `build_platfrom`, the platforms below it
get no jobs. A value such as `alma9,` or `ratler-build` matches nothing either.

It is an error if the right spelling gives other jobs, and otherwise a warning. A value that resembles
none of the right ones is a note, unless its setting shapes the jobs. The repair corrects the
spelling.)",
    .check = check,
    .needs_no_render = true};

}  // namespace varsolve::rules::misspelled_setting
