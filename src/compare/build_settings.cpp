#include "compare/build_settings.hpp"

#include <set>

#include "smithy/variants/selector_names.hpp"
#include "smithy/variants/stages.hpp"
#include "syntax/template/selectors.hpp"

namespace varsolve {
namespace {

constexpr const char* kOsVariable = "DEFAULT_LINUX_VERSION";

/// The quoted words after the variable's name, up to the next variable.
void add_os_versions(std::string_view selector, std::set<std::string>& versions) {
    const std::string text = replace_all(selector, "'", "\"");
    const auto parts = split(text, '"');
    bool follows = false;
    for (std::size_t i = 1; i < parts.size(); i += 2) {
        if (has_text(parts[i - 1], "environ") || has_text(parts[i - 1], "getenv")) {
            follows = parts[i] == kOsVariable;
        } else if (follows) {
            versions.emplace(parts[i]);
        }
    }
}

std::set<std::string> os_versions_in(const std::vector<FilePtr>& files) {
    // Each one multiplies the settings. The real pinning has never had more than six.
    constexpr std::size_t kMostVersions = 16;
    std::set<std::string> versions{""};
    for (const FilePtr& file : files) {
        for (const SelectorLine& line : file->attached<SelectedText>().lines()) {
            if (has_text(line.selector, kOsVariable)) add_os_versions(line.selector, versions);
        }
        check_limit(versions.size(), kMostVersions, "values of DEFAULT_LINUX_VERSION",
                    {file.get()});
    }
    return versions;
}

/// Those of one platform's settings that are chosen, and all of them.
std::string condition_in_words(const std::vector<const BuildSetting*>& chosen,
                               const std::vector<const BuildSetting*>& all) {
    Strings words;
    const auto narrow = [&](const auto& word_of, std::string_view prefix) {
        Strings some;
        Strings every;
        for (const BuildSetting* setting : chosen) add_once(some, word_of(*setting));
        for (const BuildSetting* setting : all) add_once(every, word_of(*setting));
        if (some.size() < every.size()) words.push_back(std::string(prefix) + join(some, " or "));
    };
    using Setting = const BuildSetting&;
    narrow([](Setting each) { return each.has_cuda ? "with CUDA" : "without CUDA"; }, "");
    narrow([](Setting each) { return each.is_cross_compiled ? "cross-compiled" : "native"; }, "");
    narrow([](Setting each) { return each.os_version.empty() ? "unset" : each.os_version; },
           "os_version ");
    if (words.empty() && chosen.size() < all.size()) return "in some settings";
    return join(words, ", ");
}

}  // namespace

VariantSpec BuildSetting::spec_of(const SourceFile& pinning,
                                  const std::vector<FilePtr>& migrators) const {
    const SelectorNames names(platform, environment);
    std::vector<Stage> stages;
    VariantSpec spec = layer_configs(
        default_config(platform), parse_config(pinning, ConfigSyntax::Config, names), {}, stages);
    std::vector<ConfigPtr> parsed;
    for (const FilePtr& file : migrators)
        parsed.push_back(parse_config(*file, ConfigSyntax::Migrator, names));
    sort_migrators(parsed);
    for (const ConfigPtr& migrator : parsed) {
        apply_migrator(spec, *migrator);
        stages.push_back({Stage::Kind::Migrator, migrator, spec});
        stages.back().spec.drop_emptied();
    }
    spec.drop_emptied();
    validate_stages(stages);
    return spec;
}

bool BuildSetting::holds(std::string_view selector) const {
    return selector.empty() ||
           evaluate_selector(selector, SelectorNames(platform, environment), {});
}

BuildSettings all_build_settings(const Inputs& options, const std::vector<FilePtr>& files) {
    Inputs native = options;
    native.forge_config = embedded_file("impact_native.yml");
    const std::vector<PlatformPlan> usual = plan_platforms(native, true);
    const std::set<std::string> os_versions = os_versions_in(files);
    BuildSettings settings;
    for (const Platform& platform : Platform::known()) {
        if (options.platforms.empty() ? !is_one_of(platform.os, {"linux", "osx", "win"})
                                      : !contains(options.platforms, platform))
            continue;
        const bool is_usual = std::ranges::count(usual, platform, &PlatformPlan::platform) > 0;
        // Whether a recipe calls the CUDA compiler, and whether it is cross-compiled.
        for (const auto& [cuda, cross] :
             {std::pair(false, false), {true, false}, {false, true}, {true, true}}) {
            if (cross && platform.arch == "64") continue;
            for (const std::string& os_version : os_versions) {
                if (!os_version.empty() && platform.os != "linux") continue;
                Environment environment = options.environment;
                for (const auto& [name, value] : native.forge().variables)
                    environment[name] = value;
                environment["BUILD_PLATFORM"] = cross ? platform.os + "-64" : platform.str();
                if (cuda) environment["CF_CUDA_ENABLED"] = "True";
                if (!os_version.empty()) environment[kOsVariable] = os_version;
                settings.push_back(
                    {platform, cuda, cross, os_version, is_usual, std::move(environment)});
            }
        }
    }
    return settings;
}

std::map<std::string, Strings> platforms_by_condition(const BuildSettings& all,
                                                      const std::vector<std::size_t>& chosen) {
    std::map<std::string, std::vector<const BuildSetting*>> some;
    std::map<std::string, std::vector<const BuildSetting*>> every;
    for (const std::size_t place : chosen) some[all[place].platform.str()].push_back(&all[place]);
    for (const BuildSetting& setting : all) every[setting.platform.str()].push_back(&setting);
    std::map<std::string, Strings> groups;
    for (const auto& [platform, own] : some)
        groups[condition_in_words(own, every[platform])].push_back(platform);
    return groups;
}

}  // namespace varsolve
