#include "feedstock/pixi.hpp"

#include <fnmatch.h>

#include "syntax/toml/toml.hpp"

namespace varsolve {
namespace {

const YamlNode& workspace_table(const YamlNode& root) {
    return root[root.find("workspace") != nullptr ? "workspace" : "project"];
}

/// An entry of `platforms` is a subdir, or a table with one.
const std::string& subdir_of_entry(const YamlNode& entry) {
    if (!entry.is_mapping()) return entry.text;
    return entry[entry.find("platform") != nullptr ? "platform" : "name"].text;
}

bool fits_target(const std::string& target, const Platform& platform, const YamlNode& entry) {
    if (target == "unix") return is_one_of(platform.os, {"linux", "osx"});
    const auto matches = [&](const std::string& name) {
        return ::fnmatch(target.c_str(), name.c_str(), 0) == 0;
    };
    return target == platform.os || (target == "macos" && platform.os == "osx") ||
           matches(platform.str()) || matches(entry["name"].text);
}

bool takes_conda_forge(const YamlNode& root) {
    std::vector<const YamlNode*> channels = workspace_table(root)["channels"].as_list();
    for (const auto& feature : root["feature"].pairs)
        append(channels, (*feature.value)["channels"].as_list());
    return std::ranges::any_of(channels, [](const YamlNode* entry) {
        std::string_view name = entry->is_mapping() ? (*entry)["channel"].text : entry->text;
        if (name.ends_with('/')) name.remove_suffix(1);
        return name == "conda-forge" || name.ends_with("/conda-forge");
    });
}

/// pixi's derive_stdlib_variants.
void add_c_library(YamlNode& variants, const YamlNode& root, const Platform& platform,
                   const YamlNode& entry) {
    const bool is_linux = platform.os == "linux";
    if ((!is_linux && platform.os != "osx") || !takes_conda_forge(root)) return;
    const YamlNode& older = root["system-requirements"][is_linux ? "libc" : "macos"];
    if (older["family"].truthy() && older["family"].text != "glibc") return;
    std::string version = is_linux ? "2.28" : "13.0";
    Span span = entry.span.file != nullptr ? entry.span : workspace_table(root)["channels"].span;
    for (const YamlNode* given : {&older, &older["version"], &entry[is_linux ? "glibc" : "macos"],
                                  &entry[is_linux ? "__glibc" : "__osx"]}) {
        if (!given->is_scalar()) continue;
        version = given->text.substr(0, given->text.find('.', given->text.find('.') + 1));
        span = given->span;
    }
    const auto scalar = [&](std::string text) {
        return std::make_shared<YamlNode>(
            YamlNode{YamlNode::Kind::Scalar, true, span, std::move(text)});
    };
    variants.pairs = {
        {scalar("c_stdlib"), scalar(is_linux ? "sysroot" : "macosx_deployment_target")},
        {scalar("c_stdlib_version"), scalar(version)}};
}

void add_variant_table(YamlNode& variants, const YamlNode& table) {
    for (const YamlNode::Pair& pair : table.pairs) {
        if (!pair.value->is_sequence() ||
            !std::ranges::all_of(pair.value->items, &YamlNode::is_scalar)) {
            throw invalid("invalid-config", pair.key->span,
                          fmt::format("pixi takes the variants of {} only as a list of values",
                                      pair.key->text),
                          fmt::format("write it as `{} = [\"VALUE\"]`", pair.key->text));
        }
        variants.pairs.push_back(pair);
    }
}

/// Many projects have pixi only to run their tasks, rattler-build among them.
bool builds_packages(const YamlNode& workspace) {
    const auto has_variants = [](const YamlNode::Pair& target) {
        return target.value->find("build-variants") != nullptr;
    };
    return workspace.find("build-variants") != nullptr ||
           workspace.find("build-variants-files") != nullptr ||
           std::ranges::any_of(workspace["target"].pairs, has_variants) ||
           std::ranges::any_of(workspace["preview"].as_list(), [](const YamlNode* feature) {
               return is_one_of(feature->text, {"pixi-build", "true"});
           });
}

std::string in_folder(const fs::path& folder, const std::string& name) {
    return (folder / name).lexically_normal();
}

/// The manifest in a folder, with pixi's part of it. Both are null if there is none.
PixiWorkspace manifest_in(const Repository& repository, const fs::path& folder) {
    if (const FilePtr file = repository.read(in_folder(folder, "pixi.toml")))
        return {file, parse_toml(*file)};
    const FilePtr file = repository.read(in_folder(folder, "pyproject.toml"));
    if (!file || !has_text(file->text(), "tool.pixi")) return {};
    const YamlPtr root = parse_toml(*file);
    const auto* pixi = (*root)["tool"].find_pair("pixi");
    return pixi != nullptr ? PixiWorkspace{file, pixi->value} : PixiWorkspace{};
}

void read_workspace(PixiWorkspace& workspace, const Repository& repository,
                    const fs::path& folder) {
    const YamlNode& table = workspace_table(*workspace.root);
    for (const YamlNode* name : table["build-variants-files"].as_list()) {
        FilePtr file = repository.read(in_folder(folder, name->text));
        if (!file) {
            throw bad_call(fmt::format("{} is not a file of this repository", name->text),
                           "its path starts at the folder of the manifest", name->span);
        }
        workspace.variant_files.push_back(std::move(file));
    }
    for (const YamlNode* entry : table["platforms"].as_list()) {
        const auto platform = Platform::parse(subdir_of_entry(*entry));
        if (!platform) {
            throw invalid("invalid-config", entry->span,
                          fmt::format("`{}` is not a platform", subdir_of_entry(*entry)),
                          "name a conda subdir, such as linux-64, osx-arm64 or win-64");
        }
        add_once(workspace.platforms, *platform);
    }
}

}  // namespace

YamlPtr PixiWorkspace::variants(const Platform& platform) const {
    static const YamlNode none;
    const YamlNode& table = workspace_table(*root);
    const auto entries = table["platforms"].as_list();
    const auto found = std::ranges::find_if(
        entries, [&](const YamlNode* entry) { return subdir_of_entry(*entry) == platform.str(); });
    const YamlNode& entry = found != entries.end() ? **found : none;

    auto result = std::make_shared<YamlNode>(
        YamlNode{.kind = YamlNode::Kind::Mapping, .span = {manifest.get(), 1}});
    add_c_library(*result, *root, platform, entry);
    add_variant_table(*result, table["build-variants"]);
    for (const auto& [name, target] : table["target"].pairs) {
        if (fits_target(name->text, platform, entry))
            add_variant_table(*result, (*target)["build-variants"]);
    }
    std::map<std::string, YamlNode::Pair> last;
    for (const YamlNode::Pair& pair : result->pairs) last[pair.key->text] = pair;
    result->pairs.clear();
    for (const auto& [key, pair] : last) result->pairs.push_back(pair);
    return result;
}

std::shared_ptr<const PixiWorkspace> find_pixi_workspace(const Repository& repository,
                                                         const std::string& folder,
                                                         std::size_t levels) {
    fs::path above = folder;
    FilePtr package_variants;
    bool has_package = false;
    for (std::size_t level = 0; level <= levels; ++level, above /= "..") {
        PixiWorkspace found = manifest_in(repository, above);
        if (!found.root) continue;
        if (!has_package && found.root->find("package") != nullptr) {
            has_package = true;
            if (level > 0) package_variants = repository.read(in_folder(above, "variants.yaml"));
        }
        if (!workspace_table(*found.root).is_mapping()) continue;
        if (!builds_packages(workspace_table(*found.root))) return nullptr;
        if (package_variants) found.variant_files.push_back(package_variants);
        read_workspace(found, repository, above);
        return std::make_shared<PixiWorkspace>(std::move(found));
    }
    return nullptr;
}

}  // namespace varsolve
