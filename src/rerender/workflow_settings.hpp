#pragma once

#include "feedstock/forge_config.hpp"
#include "syntax/yaml/node.hpp"

namespace varsolve {

/// What conda-forge.yml says of the entries of one platform, under `workflow_settings` or under the
/// older names, as conda-smithy's _read_forge_config and get_workflow_settings read it.
class WorkflowSettings {
public:
    WorkflowSettings(const ForgeConfig& forge, std::string_view provider, Platform platform)
        : root_(*forge.root), provider_(provider), platform_(std::move(platform)) {}

    bool uploads() const;
    bool stores_artifacts() const;
    bool resizes_partitions() const;
    /// "skip", "quick" or "max".
    std::string free_disk_space() const;
    std::string pagefile_size() const;
    std::string docker_run_args() const;
    /// `drive` is the one that the Windows runner builds on, such as "D:".
    std::string tools_install_dir(std::string_view drive) const;
    std::string build_workspace_dir(std::string_view drive) const;

private:
    /// The last value that applies; else `older`, unless `workflow_settings` has the key.
    const YamlNode& setting(std::string_view key, const YamlNode& older) const;
    /// Under Azure's `settings_OS`, where that is the provider and the platform's OS.
    const YamlNode& azure(std::string_view os) const;

    const YamlNode& root_;
    std::string_view provider_;
    Platform platform_;
};

}  // namespace varsolve
