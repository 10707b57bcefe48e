#include "edit/forge_edits.hpp"
#include "lint/forge/unheard.hpp"
#include "lint/rule.hpp"
#include "syntax/yaml/outline.hpp"

namespace varsolve::rules::ignored_setting {

UnheardSetting ignored(std::string subject, Span where, std::string message, std::string advice) {
    return {std::move(subject), where, std::move(message), std::move(advice), {}, Severity::Note,
            Severity::Warning};
}

/// The newer setting that conda-smithy reads in the place of this one; empty if there is none.
std::string successor_of(const WrittenSetting& written, const Inputs& inputs) {
    const YamlNode& root = *inputs.forge().root;
    const std::string path = written.path();
    if (path == "build_with_mambabuild" && root.find("conda_build_tool") != nullptr)
        return "conda_build_tool";
    std::string_view newer;
    if (is_one_of(written.section->path, {"azure", "github_actions"}) &&
        is_one_of(written.key->text, {"store_build_artifacts", "free_disk_space"}))
        newer = written.key->text;
    if (path == "azure.settings_linux.swapfile_size") newer = "pagefile_size";
    if (path == "github_actions.resize_win_partitions") newer = "resize_partitions";
    if (newer.empty() || !inputs.profile->has_workflow_settings ||
        root["workflow_settings"].find(newer) == nullptr)
        return {};
    return fmt::format("workflow_settings.{}", newer);
}

bool is_unknown(const WrittenSetting& written, const ForgeConfig& config) {
    const Span& key = written.key->span;
    if (written.is_known || written.replaced_by != nullptr || !written.meanings.names.empty() ||
        !written.homes.empty() || has_text(key.file->line(key.line), "&"))
        return false;
    if (written.section->holds != ForgeSetting::Holds::Platforms)
        return written.section->holds != ForgeSetting::Holds::SettingsAndMore;
    // build_platform can bring in a platform that conda has gained.
    return (*config.root)["build_platform"].find(written.key->text) == nullptr;
}

void check_setting(Linter& linter, const WrittenSetting& written) {
    const std::string path = written.path();
    const Span& key = written.key->span;
    if (is_unknown(written, linter.inputs.forge())) {
        report_unheard(
            linter, ignored(path, key, fmt::format("conda-smithy does not know `{}`", path), ""));
    } else if (const std::string newer = successor_of(written, linter.inputs); !newer.empty()) {
        report_unheard(
            linter, ignored(path, key, fmt::format("{} is ignored, since {} is set", path, newer),
                            "delete the older setting"));
    } else if (path == "matrix" && written.value->truthy() && linter.inputs.local_config) {
        report_unheard(linter, ignored(path, key, "conda-smithy no longer reads `matrix`",
                                       "variants belong in the recipe's conda_build_config.yaml"));
    }
}

void check_selectors(Linter& linter, const SourceFile& file) {
    if (!has_text(file.text(), "[")) return;
    for (const OutlineLine& line : Outline::of(file).lines()) {
        const std::string_view comment = trim_right(line.comment);
        if (comment.empty() || !trim_left(comment.substr(1)).starts_with('[') ||
            !comment.ends_with(']'))
            continue;
        report_unheard(linter,
                       ignored(std::string(line.content), Span::of(file, line.number, comment),
                               "conda-forge.yml has no selectors, so this line always counts", ""));
    }
}

void check(Linter& linter) {
    const ForgeConfig& config = linter.inputs.forge();
    if (linter.inputs.is_bare() || !config.is_readable) return;
    for (const WrittenSetting& written : WrittenSettings::of(linter.inputs.forge_config))
        check_setting(linter, written);
    check_selectors(linter, *linter.inputs.forge_config);
    for (const Span& marker : config.later_documents) {
        UnheardSetting unheard =
            ignored("---", marker, "conda-smithy does not read what follows this `---`",
                    "a line of three dashes starts another YAML document");
        unheard.harmful = Severity::Error;
        if (marker.text() == "---") {
            unheard.mends = {{marker,
                              "delete the `---` at " + marker.str(),
                              {TextEdit::replace_line(*marker.file, marker.line)}}};
        }
        report_unheard(linter, std::move(unheard));
    }
}

extern const Rule rule{.name = "ignored-setting",
                       .severity = Severity::Note,
                       .summary = "conda-smithy does not read something that conda-forge.yml says.",
                       .page = R"(
It is a key that conda-smithy does not know and that resembles none, an old setting beside the one that
replaces it, or a selector, which this file does not have. None of these changes a job. Delete them.

conda-smithy also stops reading at a second `---`. If the settings below that line would give other
jobs, it is an error, and the repair deletes the line.)",
                       .check = check,
                       .needs_no_render = true};

}  // namespace varsolve::rules::ignored_setting
