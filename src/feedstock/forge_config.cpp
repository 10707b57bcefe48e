#include "feedstock/forge_config.hpp"

#include "syntax/yaml/as_written.hpp"

namespace varsolve {
namespace {

ForgeConfig::Setting setting_of(const YamlNode& node) { return {node.text, node.span}; }

Strings texts_of(const YamlNode& list) {
    Strings result;
    for (const YamlNode* item : list.as_list()) result.push_back(item->text);
    return result;
}

std::optional<Error> platform_fault(const YamlNode& name) {
    if (Platform::parse(name.text) && split(name.text, '_').size() == 2) return std::nullopt;
    return invalid("invalid-forge-config", name.span,
                   fmt::format("build_platform names `{}`, which is no platform", name.text),
                   "write it as, for example, linux_64");
}

}  // namespace

ForgeConfig::ForgeConfig(const SourceFile& file) {
    const YamlNode& root = AsWritten::of(file).whole();
    if (root.truthy() && !root.is_mapping()) {
        throw invalid("invalid-forge-config", root.span, "conda-forge.yml must be a mapping",
                      root.advice_or("write its settings as `name: value` lines"));
    }
    if (!root["recipe_dir"].is_null()) recipe_dir = setting_of(root["recipe_dir"]);
    if (!root["conda_build_tool"].is_null())
        conda_build_tool = setting_of(root["conda_build_tool"]);
    for (const auto& [target, builder] : root["build_platform"].pairs) {
        build_platforms.push_back({setting_of(*target), setting_of(*builder)});
        if (!fault) fault = platform_fault(*target);
        if (!fault) fault = platform_fault(*builder);
    }
    for (const auto& [name, services] : root["provider"].merged_pairs())
        providers.push_back(
            {setting_of(*name), texts_of(*services), services->span, services->truthy()});
    for (const auto& [name, system] : root["os_version"].merged_pairs()) {
        os_versions.erase(name->text);
        if (system->truthy()) os_versions[name->text] = setting_of(*system);
    }
    if (const YamlNode* listed = root.find("noarch_platforms"))
        noarch_platforms = texts_of(*listed);
    if (const YamlNode& image = root["docker"]["fallback_image"]; image.is_scalar())
        fallback_image = setting_of(image);
    forces_azure = root["azure"]["force"].truthy();
    has_own_runners = root["github_actions"]["self_hosted"].truthy();
    for (auto& [name, value] : variables) {
        const YamlNode& given = root[to_lower(name.substr(name.starts_with("CF_") ? 3 : 0))];
        if (given.is_scalar()) value = given.text;
    }
}

const ForgeConfig& ForgeConfig::of(const FilePtr& file) {
    static const ForgeConfig defaults;
    return file ? file->attached<ForgeConfig>() : defaults;
}

const ForgeConfig::Provider* ForgeConfig::provider(std::string_view name) const {
    const auto found =
        std::find_if(providers.rbegin(), providers.rend(),
                     [&](const Provider& each) { return each.platform.text == name; });
    return found != providers.rend() ? &*found : nullptr;
}

}  // namespace varsolve
