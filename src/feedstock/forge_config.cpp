#include "feedstock/forge_config.hpp"

#include "syntax/yaml/as_written.hpp"
#include "syntax/yaml/parse.hpp"

namespace varsolve {
namespace {

ForgeConfig::Setting setting_of(const YamlNode& node) { return {node.text, node.span}; }

Strings texts_of(const YamlNode& list) {
    Strings result;
    for (const YamlNode* item : list.as_list()) result.push_back(item->text);
    return result;
}

/// The file's text, cut above each `---` that ends a document.
std::vector<MappedText> documents_of(const SourceFile& file) {
    std::vector<MappedText> documents(1);
    bool has_begun = false;
    int number = 0;
    for (const std::string_view line : file.lines()) {
        if (has_begun && line.starts_with("---") && first_word(line) == "---")
            documents.emplace_back();
        documents.back().text.append(line) += '\n';
        documents.back().lines.push_back(++number);
        const std::string_view content = trim(line);
        has_begun = has_begun || (!content.empty() && content[0] != '#' && line[0] != '%');
    }
    return documents;
}

/// conda-smithy parses every document, and keeps the first.
void read_documents(const SourceFile& file, ForgeConfig& config) {
    const std::vector<MappedText> documents = documents_of(file);
    config.root = parse_yaml(documents[0], file);
    for (std::size_t i = 1; i < documents.size(); ++i) {
        if (parse_yaml(documents[i], file)->truthy())
            config.later_documents.push_back({&file, documents[i].lines[0]});
    }
    const YamlNode& root = *config.root;
    if (root.truthy() && !root.is_mapping()) {
        throw invalid("invalid-forge-config", root.span, "conda-forge.yml must be a mapping",
                      root.advice_or("write its settings as `name: value` lines"));
    }
}

}  // namespace

ForgeConfig::ForgeConfig(const SourceFile& file) {
    try {
        read_documents(file, *this);
        faults = forge_faults(*root);
    } catch (const Error& error) {
        if (error.exit() != Exit::Failed) throw;
        faults = {{error}};
        is_readable = false;
        root = std::make_shared<YamlNode>(AsWritten::of(file).root());
    }
    // A fault does not keep its file alive, or the file would never go.
    for (ForgeFault& fault : faults) fault.error.finding().where.owned_file = nullptr;
    read_settings(*root);
}

void ForgeConfig::read_settings(const YamlNode& top) {
    if (top["recipe_dir"].is_scalar()) recipe_dir = setting_of(top["recipe_dir"]);
    if (top["conda_build_tool"].is_scalar()) conda_build_tool = setting_of(top["conda_build_tool"]);
    for (const auto& [target, builder] : pairs_that_count(top["build_platform"]))
        build_platforms.push_back({setting_of(*target), setting_of(*builder)});
    for (const auto& [name, service] : pairs_that_count(top["provider"])) {
        if (!service->is_mapping())
            providers.push_back({setting_of(*name), setting_of(*service), service->is_null()});
    }
    for (const auto& [name, system] : pairs_that_count(top["os_version"])) {
        if (system->truthy()) os_versions[name->text] = setting_of(*system);
    }
    if (const YamlNode* listed = top.find("noarch_platforms"); listed && !listed->is_mapping())
        noarch_platforms = texts_of(*listed);
    if (const YamlNode& image = top["docker"]["fallback_image"]; image.is_scalar())
        fallback_image = setting_of(image);
    if (top["matrix"].truthy()) matrix = top.find_pair("matrix")->key->span;
    enables_github_actions = top["github_actions"]["enabled"].truthy();
    has_own_runners = top["github_actions"]["self_hosted"].truthy();
    for (auto& [name, value] : variables) {
        const YamlNode& given = top[to_lower(name.substr(name.starts_with("CF_") ? 3 : 0))];
        if (given.is_scalar()) value = given.text;
    }
}

const ForgeConfig& ForgeConfig::of(const FilePtr& file) {
    static const ForgeConfig defaults;
    return file ? file->attached<ForgeConfig>() : defaults;
}

const ForgeConfig::Provider* ForgeConfig::provider(std::string_view name) const {
    const auto found = std::ranges::find_if(
        providers, [&](const Provider& each) { return each.platform.text == name; });
    return found != providers.end() ? &*found : nullptr;
}

}  // namespace varsolve
