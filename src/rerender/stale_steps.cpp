#include "rerender/stale_steps.hpp"

#include "rerender/workflow_settings.hpp"

namespace varsolve {
namespace {

/// Whether the script installs the packages of yum_requirements.txt, and no others.
bool installs_yum_requirements(const SourceFile& script, const SourceFile& requirements) {
    Strings packages;
    for (const std::string_view line : requirements.lines()) {
        if (!trim(line).empty() && !trim(line).starts_with('#')) packages.emplace_back(trim(line));
    }
    const std::string command = "yum install -y " + join(packages, " ");
    return std::ranges::any_of(
        script.lines(), [&](std::string_view line) { return trim(line).ends_with(command); });
}

}  // namespace

std::vector<StaleStep> stale_steps(const Inputs& inputs, const Tree& tree,
                                   const Workflows& workflows) {
    std::vector<StaleStep> stale;
    const ForgeConfig& forge = inputs.forge();
    const auto expect = [&](const SourceFile& file, const char* setting, bool is_on,
                            std::string_view trace) {
        if (has_text(file.text(), trace) != is_on) stale.push_back({file.path(), setting, is_on});
    };
    for (const char* path :
         {".scripts/build_steps.sh", ".scripts/run_osx_build.sh", ".scripts/run_win_build.bat"}) {
        const FilePtr script = tree.read(path);
        if (!script || !has_text(script->text(), "conda-smithy")) continue;
        expect(
            *script, "conda_build_tool: rattler-build",
            forge.conda_build_tool.text == "rattler-build",
            script->name().ends_with(".bat") ? "rattler-build.exe build" : "rattler-build build");
        expect(*script, "conda_install_tool: pixi",
               (*forge.root)["conda_install_tool"].text == "pixi", "pixi install");
        if (script->name() != "build_steps.sh") continue;
        const auto yum = inputs.recipe_files.find("yum_requirements.txt");
        if (yum == inputs.recipe_files.end()) {
            expect(*script, "yum_requirements.txt", false, "yum_requirements.txt");
        } else if (!installs_yum_requirements(*script, *yum->second)) {
            stale.push_back({path, "yum_requirements.txt", true});
        }
    }
    for (const JobList& list : workflows.lists) {
        if (!has_text(list.file->text(), ".scripts")) continue;
        expect(*list.file, "upload_on_branch", (*forge.root)["upload_on_branch"].truthy(),
               "UPLOAD_ON_BRANCH");
        // Newer entries have a field for each of these, which is compared with the list.
        const ListEntry& entry = list.entries[0];
        const WorkflowSettings settings(forge, list.provider(), platform_of_job(entry.name));
        if (entry.find("store_build_artifacts") == nullptr &&
            entry.find("STORE_BUILD_ARTIFACTS") == nullptr)
            expect(*list.file, "store_build_artifacts", settings.stores_artifacts(),
                   "create_conda_build_artifacts");
        if (entry.find("free_disk_space") == nullptr && is_one_of(list.os, {"", "linux"}))
            expect(*list.file, "free_disk_space", settings.free_disk_space() != "skip",
                   "Manage disk space");
    }
    return stale;
}

}  // namespace varsolve
