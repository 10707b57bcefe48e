#include "feedstock/forge_schema.hpp"

#include "syntax/yaml/plain_scalar.hpp"

namespace varsolve {
namespace forge_schema {
namespace {

using enum ForgeSetting::Form;
using enum ForgeSetting::Holds;
using enum ForgeSetting::Reader;

constexpr unsigned kList = kListOfTexts | kListOfCases | kOtherList;
constexpr unsigned kSingle = kEmpty | kFlag | kNumber | kText;
/// _update_dict_within_dict fails where it merges a mapping into a default that is none.
constexpr unsigned kNoMapping = kSingle | kList;
constexpr unsigned kAny = kNoMapping | kMapping;
constexpr unsigned kSearchable = kText | kList | kMapping;

constexpr std::string_view kSystems = "cos6 cos7 alma8 alma9 alma10 rocky10 ubi8";

// clang-format off
constexpr ForgeSetting kSettings[] = {
    {"build_platform", kMapping, Platforms},
    {"build_platform.*", kText, Value, kPlatformChoices},
    {"provider", kMapping, Platforms},
    {"provider.*", kSingle, Value, kProviderChoices},
    {"os_version", kMapping, Platforms, {}, Linux},
    {"os_version.*", kEmpty | kText, Value, kSystems, OwnPlatform},
    {"noarch_platforms", kNoMapping, Value, kPlatformChoices},
    {"recipe_dir", kText},
    {"conda_build_tool", kText, Value,
     "conda-build conda-build+classic conda-build+conda-libmamba-solver mambabuild rattler-build"},
    {"config_version", kText},
    {"compiler_stack", kText},
    {"min_py_ver", kText},
    {"max_py_ver", kText},
    {"min_r_ver", kText},
    {"max_r_ver", kText},

    {"docker", kMapping, Settings},
    {"docker.command", kNoMapping},
    {"docker.executable", kNoMapping},
    {"docker.fallback_image", kNoMapping},
    {"docker.image", kAny},
    {"docker.interactive", kNoMapping},
    {"docker.run_args", kNoMapping, Value, {}, WithWorkflowSettings},

    {"azure", kMapping, Settings},
    {"azure.build_id", kNoMapping},
    {"azure.force", kNoMapping, Value, kFlagChoices},
    {"azure.free_disk_space", kNoMapping},
    {"azure.max_parallel", kFlag | kNumber, Value, {}, AzureJobs},
    {"azure.project_id", kNoMapping},
    {"azure.project_name", kNoMapping},
    {"azure.store_build_artifacts", kNoMapping, Value, kFlagChoices},
    {"azure.timeout_minutes", kNoMapping},
    {"azure.upload_packages", kNoMapping, Value, kFlagChoices},
    {"azure.user_or_org", kAny},
    {"azure.settings_linux", kMapping, SettingsAndMore},
    {"azure.settings_linux.pool", kSearchable},
    {"azure.settings_linux.swapfile_size", kText, Value, {}, WithWorkflowSettings},
    {"azure.settings_linux.timeoutInMinutes", kNoMapping},
    {"azure.settings_linux.variables", kSearchable, Value, {}, WithWorkflowSettings},
    {"azure.settings_osx", kMapping, SettingsAndMore},
    {"azure.settings_osx.pool", kSearchable},
    {"azure.settings_osx.strategy", kMapping, Value, {}, AzureJobs},
    {"azure.settings_osx.timeoutInMinutes", kNoMapping},
    {"azure.settings_osx.variables", kAny},
    {"azure.settings_win", kMapping, SettingsAndMore},
    {"azure.settings_win.install_atl", kNoMapping, Value, kFlagChoices},
    {"azure.settings_win.pool", kSearchable},
    {"azure.settings_win.timeoutInMinutes", kNoMapping},
    {"azure.settings_win.variables", kSearchable, Value, {}, WithWorkflowSettings},

    {"github_actions", kMapping, Settings},
    {"github_actions.artifact_retention_days", kNoMapping},
    {"github_actions.cancel_in_progress", kNoMapping, Value, kFlagChoices},
    {"github_actions.enabled", kAny, Value, kFlagChoices},
    {"github_actions.free_disk_space", kNoMapping},
    {"github_actions.max_parallel", kNoMapping},
    {"github_actions.resize_win_partitions", kNoMapping, Value, kFlagChoices},
    {"github_actions.self_hosted", kNoMapping, Value, kFlagChoices},
    {"github_actions.store_build_artifacts", kNoMapping, Value, kFlagChoices},
    {"github_actions.timeout_minutes", kNoMapping},
    {"github_actions.triggers", kEmpty | kText | kList},
    {"github_actions.upload_packages", kNoMapping, Value, kFlagChoices},

    {"workflow_settings", kMapping, Settings, {}, WithWorkflowSettings},
    {"workflow_settings.build_workspace_dir", kSingle | kListOfCases, Cases, {}, WithWorkflowSettings},
    {"workflow_settings.free_disk_space", kSingle | kListOfCases, Cases, "skip quick max", WithWorkflowSettings},
    {"workflow_settings.pagefile_size", kEmpty | kFlag | kNumber | kListOfCases, Cases, {}, WithWorkflowSettings},
    {"workflow_settings.resize_partitions", kSingle | kListOfCases, Cases, kFlagChoices, WithWorkflowSettings},
    {"workflow_settings.store_build_artifacts", kSingle | kListOfCases, Cases, kFlagChoices, WithWorkflowSettings},
    {"workflow_settings.tools_install_dir", kEmpty | kText | kListOfCases, Cases, {}, WithWorkflowSettings},
    {"workflow_settings.*.os", kAny, Value, "linux osx win"},
    {"workflow_settings.*.platform", kAny, Value, kPlatformChoices},
    {"workflow_settings.*.provider", kAny, Value, kProviderChoices},
    {"workflow_settings.*.value", kAny},

    {"appveyor", kMapping, SettingsAndMore},
    {"appveyor.image", kNoMapping},
    {"circle", kMapping, SettingsAndMore},
    {"drone", kMapping, SettingsAndMore},
    {"travis", kMapping, SettingsAndMore},
    {"woodpecker", kMapping, SettingsAndMore},

    {"github", kMapping, Settings},
    {"github.branch_name", kNoMapping},
    {"github.repo_name", kNoMapping},
    {"github.tooling_branch_name", kNoMapping},
    {"github.user_or_org", kNoMapping},

    {"bot", kAny, SettingsAndMore},
    {"bot.abi_migration_branches", kAny},
    {"bot.automerge", kAny, Value, "true false version migration"},
    {"bot.automerge_options", kAny},
    {"bot.check_solvable", kAny, Value, kFlagChoices},
    {"bot.inspection", kAny},
    {"bot.run_deps_from_wheel", kAny, Value, kFlagChoices},
    {"bot.version_updates", kAny},

    {"conda_build", kAny, SettingsAndMore},
    {"conda_build.error_overlinking", kNoMapping, Value, kFlagChoices},
    {"conda_build.pkg_format", kNoMapping},
    {"conda_build.zstd_compression_level", kNoMapping},
    {"linter", kAny, SettingsAndMore},
    {"linter.skip", kNoMapping},
    {"shellcheck", kAny, Settings},
    {"shellcheck.enabled", kNoMapping, Value, kFlagChoices},

    {"build_with_mambabuild", kAny, Value, kFlagChoices},
    {"channel_priority", kNoMapping, Value, "strict flexible disabled"},
    {"choco", kText | kList, Value, {}, WindowsJobs},
    {"clone_depth", kNoMapping},
    {"conda_build_tool_deps", kAny},
    {"conda_forge_output_validation", kNoMapping, Value, kFlagChoices},
    {"conda_install_tool", kText, Value, "conda mamba micromamba pixi"},
    {"conda_solver", kNoMapping, Value, "libmamba classic"},
    {"exclusive_config_file", kAny},
    {"idle_timeout_minutes", kNoMapping},
    {"matrix", kAny},
    {"package", kAny},
    {"private_upload", kNoMapping, Value, kFlagChoices},
    {"remote_ci_setup", kEmpty | kText | kListOfTexts},
    {"secrets", kListOfTexts},
    {"skip_render", kText | kList},
    {"templates", kAny},
    {"test", kNoMapping, Value, "all native native_and_emulated"},
    {"test_on_native_only", kNoMapping, Value, kFlagChoices},
    {"upload_on_branch", kAny},
};
// clang-format on

/// The path that the settings below this one start with.
std::string_view prefix_below(const ForgeSetting& setting) {
    return setting.holds == Cases ? "workflow_settings.*" : setting.path;
}

bool is_below(const ForgeSetting& setting, std::string_view prefix) {
    const std::size_t dot = setting.path.rfind('.');
    return setting.path.substr(0, dot != std::string_view::npos ? dot : 0) == prefix;
}

}  // namespace
}  // namespace forge_schema

bool ForgeSetting::shapes_jobs() const {
    return is_one_of(path.substr(0, path.find('.')),
                     {"build_platform", "provider", "os_version", "noarch_platforms", "recipe_dir",
                      "conda_build_tool"});
}

const ForgeSetting& ForgeSetting::top() {
    static constexpr ForgeSetting kTop{"", kMapping, Holds::Settings};
    return kTop;
}

std::span<const ForgeSetting> ForgeSetting::all() { return forge_schema::kSettings; }

std::vector<const ForgeSetting*> ForgeSetting::children() const {
    std::vector<const ForgeSetting*> below;
    for (const ForgeSetting& setting : all()) {
        if (forge_schema::is_below(setting, forge_schema::prefix_below(*this)))
            below.push_back(&setting);
    }
    return below;
}

const ForgeSetting* ForgeSetting::child(std::string_view key) const {
    const std::string_view wanted = holds == Holds::Platforms ? "*" : key;
    for (const ForgeSetting& setting : all()) {
        if (setting.path.ends_with(wanted) && setting.name() == wanted &&
            forge_schema::is_below(setting, forge_schema::prefix_below(*this)))
            return &setting;
    }
    return nullptr;
}

unsigned ForgeSetting::form_of(const YamlNode& value) {
    if (value.is_null()) return kEmpty;
    if (value.is_mapping()) return kMapping;
    if (value.is_scalar()) {
        if (value.quoted) return kText;
        if (reads_as_boolean(value.text)) return kFlag;
        return reads_as_number_or_date(value.text) ? kNumber : kText;
    }
    const auto is_text = [](const YamlPtr& item) { return form_of(*item) == kText; };
    const auto is_case = [](const YamlPtr& item) { return item->find("value") != nullptr; };
    if (value.items.empty()) return forge_schema::kList;
    if (std::ranges::all_of(value.items, is_text)) return kListOfTexts;
    return std::ranges::all_of(value.items, is_case) ? kListOfCases : kOtherList;
}

}  // namespace varsolve
