#include "rerender/workflow_settings.hpp"

#include "rerender/job_list.hpp"

namespace varsolve {
namespace {

const YamlNode& unset() {
    static const YamlNode kNull;
    return kNull;
}

bool lists(const YamlNode& node, std::string_view text) {
    return std::ranges::any_of(node.as_list(),
                               [&](const YamlNode* item) { return item->text == text; });
}

}  // namespace

const YamlNode& WorkflowSettings::setting(std::string_view key, const YamlNode& older) const {
    const YamlNode* given = root_["workflow_settings"].find(key);
    if (given == nullptr) return older;
    if (!given->is_sequence()) return *given;
    const YamlNode* last = &unset();
    for (const YamlPtr& item : given->items) {
        const auto allows = [&](std::string_view name, std::string_view value) {
            return item->find(name) == nullptr || lists((*item)[name], value);
        };
        if (allows("os", platform_.os) && allows("platform", platform_.slug()) &&
            allows("provider", provider_))
            last = &(*item)["value"];
    }
    return *last;
}

const YamlNode& WorkflowSettings::azure(std::string_view os) const {
    return provider_ == kAzure && platform_.os == os ? root_[kAzure][fmt::format("settings_{}", os)]
                                                     : unset();
}

bool WorkflowSettings::uploads() const {
    const YamlNode* given = root_[provider_].find("upload_packages");
    return given == nullptr || given->truthy();
}

bool WorkflowSettings::stores_artifacts() const {
    return setting("store_build_artifacts", root_[provider_]["store_build_artifacts"]).truthy();
}

bool WorkflowSettings::resizes_partitions() const {
    const bool has_older = provider_ == kGithubActions && platform_.os == "win";
    return setting("resize_partitions",
                   has_older ? root_[provider_]["resize_win_partitions"] : unset())
        .truthy();
}

std::string WorkflowSettings::free_disk_space() const {
    const YamlNode& older = root_[provider_]["free_disk_space"];
    const YamlNode& given = setting("free_disk_space", older);
    if (&given != &older) return given.is_null() ? "skip" : given.text;
    return older.is_sequence() && lists(older, "docker") ? "max"
           : older.truthy()                              ? "quick"
                                                         : "skip";
}

std::string WorkflowSettings::pagefile_size() const {
    const YamlNode& swap = azure("linux")["swapfile_size"];
    const YamlNode& pagefile = azure("win")["variables"]["SET_PAGEFILE"];
    const YamlNode& given = setting("pagefile_size", platform_.os == "win" ? pagefile : swap);
    if (given.is_null()) return "0";
    if (&given == &pagefile) return pagefile.truthy() ? "16" : "0";
    if (&given != &swap) return given.text;
    const auto size = parse_integer(swap.text.substr(0, swap.text.find("GiB")));
    return std::to_string(swap.text.ends_with("GiB") ? size.value_or(0) : 0);
}

std::string WorkflowSettings::docker_run_args() const {
    const YamlNode* given = root_["docker"].find("run_args");
    return (given != nullptr
                ? *given
                : root_[kAzure]["settings_linux"]["variables"]["CONDA_FORGE_DOCKER_RUN_ARGS"])
        .text;
}

std::string WorkflowSettings::tools_install_dir(std::string_view drive) const {
    const YamlNode& given =
        setting("tools_install_dir", azure("win")["variables"]["MINIFORGE_HOME"]);
    if (!given.is_null()) return given.text;
    return platform_.os == "win" ? fmt::format("{}\\Miniforge", drive) : "~/miniforge3";
}

std::string WorkflowSettings::build_workspace_dir(std::string_view drive) const {
    const YamlNode& given =
        setting("build_workspace_dir", azure("win")["variables"]["CONDA_BLD_PATH"]);
    if (!given.is_null()) return given.text;
    const std::string tools = tools_install_dir(drive);
    if (platform_.os == "win") return tools.substr(0, tools.find(':') + 1) + R"(\\bld\\)";
    return platform_.os == "osx" ? tools + "/conda-bld" : "build_artifacts";
}

}  // namespace varsolve
