#pragma once

#include <map>

#include "base/error.hpp"
#include "spec/platform.hpp"

namespace varsolve {

/// The settings of conda-forge.yml that shape the matrix, as conda-smithy's _load_forge_config
/// reads them. It is read once, and lives with its file.
struct ForgeConfig {
    /// A name or a value, with its place. A setting that is absent has no file.
    struct Setting {
        std::string text;
        Span span;
    };
    /// Under `build_platform`: the jobs of `target` run on `builder`.
    struct BuildPlatform {
        Setting target;
        Setting builder;
    };
    /// Under `provider`: the services that run the jobs of a platform, or of an OS.
    struct Provider {
        Setting platform;
        Strings services;
        Span span;
        bool is_set = false;
    };

    ForgeConfig() = default;
    /// Throws Error for a file that is no YAML mapping.
    explicit ForgeConfig(const SourceFile& file);
    /// The defaults if there is no file.
    static const ForgeConfig& of(const FilePtr& file);

    /// The last entry with this name; null if there is none.
    const Provider* provider(std::string_view name) const;

    Setting recipe_dir{"recipe"};
    Setting conda_build_tool;
    std::vector<BuildPlatform> build_platforms;
    std::vector<Provider> providers;
    /// By platform, as in linux_64. An empty one is left out.
    std::map<std::string, Setting> os_versions;
    Strings noarch_platforms{"linux_64"};
    std::optional<Setting> fallback_image;
    bool forces_azure = false;
    bool has_own_runners = false;
    /// The variables that a rerender sets from the settings, for selectors to read.
    std::map<std::string, std::string> variables{
        {"CONFIG_VERSION", "2"}, {"CF_COMPILER_STACK", "comp7"}, {"CF_MIN_PY_VER", "27"},
        {"CF_MAX_PY_VER", "37"}, {"CF_MIN_R_VER", "34"},         {"CF_MAX_R_VER", "34"}};
    /// The first setting on which a rerender fails. The others can still be read.
    std::optional<Error> fault;
};

}  // namespace varsolve
