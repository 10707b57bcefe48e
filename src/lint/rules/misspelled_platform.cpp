#include "lint/forge/unheard.hpp"
#include "lint/rule.hpp"

namespace varsolve::rules::misspelled_platform {

/// Whether the name is that of a platform which the file itself brings in.
bool is_brought_in(const ForgeConfig& config, const std::string& name) {
    const auto is_target = [&](const auto& entry) { return entry.target.text == name; };
    return config.provider(name) != nullptr &&
           std::ranges::any_of(config.build_platforms, is_target);
}

void check_key(Linter& linter, const WrittenSetting& written, Strings& made_up) {
    const std::string& name = written.key->text;
    const std::string_view section = written.section->path;
    UnheardSetting unheard = misspelled_key_of(
        written, fmt::format("`{}` is no platform, so {}", name,
                             section == "build_platform" ? "its jobs cannot be built"
                             : section == "provider"     ? "this provider is ignored"
                                                         : "this os_version is ignored"));
    if (section == "provider") unheard.harmful = Severity::Warning;
    if (section == "build_platform") unheard.harmless = Severity::Error;
    Fault& fault = report_unheard(linter, std::move(unheard));
    fault.is_always_shown = true;
    if (const auto platform = Platform::parse(name);
        platform && section == "build_platform" && !is_platform_slug(platform->slug()))
        fault.platforms = {made_up.emplace_back(platform->str())};
}

void check_value(Linter& linter, const WrittenSetting& written, const YamlNode& value) {
    const bool is_builder = written.section->path == "build_platform";
    if (is_builder && (!homes_of(written, *written.section).empty() ||
                       is_brought_in(linter.inputs.forge(), value.text)))
        return;
    UnheardSetting unheard = misspelled_value_of(
        written, value,
        fmt::format("`{}` is no platform, so {}", value.text,
                    is_builder ? "nothing builds " + written.key->text : "it selects nothing"));
    if (is_builder && !unheard.mends.empty()) unheard.harmless = Severity::Error;
    report_unheard(linter, std::move(unheard));
}

void check(Linter& linter) {
    Strings made_up;
    for (const WrittenSetting& written : WrittenSettings::of(linter.inputs.forge_config)) {
        if (written.section->holds == ForgeSetting::Holds::Platforms &&
            !written.meanings.names.empty())
            check_key(linter, written, made_up);
        for (const YamlNode* value : written.odd_values) {
            if (written.setting->choices == kPlatformChoices) check_value(linter, written, *value);
        }
    }
    // What shows only on a platform that the slip has made up goes away with the slip.
    std::erase_if(linter.faults, [&](const Fault& fault) {
        return linter.matrix.exit() <= Exit::Failed && !fault.is_always_shown &&
               !fault.platforms.empty() &&
               std::ranges::all_of(fault.platforms,
                                   [&](const auto& name) { return contains(made_up, name); });
    });
}

extern const Rule rule{
    .name = "misspelled-platform",
    .summary = "A platform's name in conda-forge.yml is one slip away from a real one.",
    .page = R"(
For example, `linux_arch64`, `linux-aarch64` and `linux_arm64` stand for `linux_aarch64`. Under
`build_platform` it is an error: the real platform gets no jobs, and the faults that show only on the
made-up one are left out. Under `provider` it is a warning, since the line does nothing. Under
`os_version` and `noarch_platforms` it is an error if the right name gives other jobs.

The repair corrects the name. Where several platforms may be meant, each is a suggestion.)",
    .check = check,
    .needs_no_render = true};

}  // namespace varsolve::rules::misspelled_platform
