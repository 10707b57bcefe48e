#pragma once

#include <map>

#include "base/error.hpp"
#include "feedstock/forge_faults.hpp"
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
    /// Under `provider`: the service that runs the jobs of a platform, or of an OS.
    struct Provider {
        Setting platform;
        Setting service;
        /// Whether the entry has no value, or null. `None` and `false` are values.
        bool is_empty = false;
    };

    ForgeConfig() = default;
    /// Throws Error only for a file that cannot be read at all. One that is no YAML is read as far
    /// as that goes, and has a fault.
    explicit ForgeConfig(const SourceFile& file);
    /// The defaults if there is no file.
    static const ForgeConfig& of(const FilePtr& file);

    /// Null if there is no entry with this name.
    const Provider* provider(std::string_view name) const;

    /// The file's first YAML document, which is all that conda-smithy reads.
    YamlPtr root = std::make_shared<YamlNode>();
    /// Whether the file is YAML, and that document a mapping or empty.
    bool is_readable = true;
    /// The `---` lines that start later documents with something in them.
    std::vector<Span> later_documents;

    Setting recipe_dir{"recipe"};
    Setting conda_build_tool;
    std::vector<BuildPlatform> build_platforms;
    std::vector<Provider> providers;
    /// By platform, as in linux_64. An empty one is left out.
    std::map<std::string, Setting> os_versions;
    Strings noarch_platforms{"linux_64"};
    std::optional<Setting> fallback_image;
    /// The key `matrix` of conda-smithy 2, if it has a value.
    std::optional<Span> matrix;
    bool has_own_runners = false;
    bool enables_github_actions = false;
    /// The variables that a rerender sets from the settings, for selectors to read.
    std::map<std::string, std::string> variables{
        {"CONFIG_VERSION", "2"}, {"CF_COMPILER_STACK", "comp7"}, {"CF_MIN_PY_VER", "27"},
        {"CF_MAX_PY_VER", "37"}, {"CF_MIN_R_VER", "34"},         {"CF_MAX_R_VER", "34"}};
    /// The settings on which a rerender can fail. The others can still be read.
    std::vector<ForgeFault> faults;

private:
    void read_settings(const YamlNode& top);
};

}  // namespace varsolve
