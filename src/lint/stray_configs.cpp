#include "lint/stray_configs.hpp"

#include "feedstock/pixi.hpp"
#include "feedstock/stray_files.hpp"

namespace varsolve {
namespace {

constexpr std::string_view kMigratorsFolder = ".ci_support/migrations/";

/// Where a file of this name would be read.
std::string place_for_config(std::string_view name, const Inputs& inputs) {
    if (is_one_of(name, {"conda-forge.yml", ".varsolve.yaml"})) return std::string(name);
    if (is_one_of(name, {"meta.yaml", "recipe.yaml"})) return inputs.recipe->path();
    if (name == "variants.yaml" && !inputs.is_recipe_yaml()) name = "conda_build_config.yaml";
    return inputs.recipe_folder().append(name);
}

std::string place_for_migrator(std::string_view name) {
    name = name.substr(std::min(name.find_first_not_of(". "), name.size()));
    const std::string lower = to_lower(name);
    const std::size_t ending = std::min(lower.find(".y"), lower.find(".txt"));
    return fmt::format("{}{}.yaml", kMigratorsFolder, trim(name.substr(0, ending)));
}

/// Null if the feedstock has none there.
FilePtr file_read_at(const std::string& path, const Inputs& inputs, const Settings& settings) {
    std::vector<FilePtr> files{inputs.recipe, inputs.forge_config, inputs.local_config,
                               inputs.variants_yaml, settings.file};
    if (path.starts_with(kMigratorsFolder)) files = inputs.migrators;
    const auto found = std::ranges::find_if(
        files, [&](const FilePtr& file) { return file && file->path() == path; });
    return found != files.end() ? *found : nullptr;
}

/// Whether the call or the settings name it: as the pinning, with -m, or as a rules file.
bool is_named_by_caller(const SourceFile& stray, const Inputs& inputs, const Settings& settings) {
    const auto whole = [](const fs::path& path) { return fs::absolute(path).lexically_normal(); };
    const fs::path root = inputs.root.empty() ? "." : inputs.root;
    const fs::path own = whole(root / stray.path());
    const auto is_it = [&](const FilePtr& file) {
        return file->name() == stray.name() && whole(file->path()) == own;
    };
    const auto is_listed = [&](const FilePtr& file) { return file->path() == stray.path(); };
    return std::ranges::any_of(inputs.extra_configs, is_it) ||
           (inputs.pixi && std::ranges::any_of(inputs.pixi->variant_files, is_listed)) ||
           (inputs.pinning && (is_it(inputs.pinning->config) ||
                               std::ranges::any_of(inputs.pinning->migrators, is_it))) ||
           std::ranges::any_of(settings.rule_files,
                               [&](const std::string& path) { return whole(root / path) == own; });
}

/// Whether the recipe or a script of it names the file or its folder, and so ships or reads it.
bool is_used_by_build(const SourceFile& stray, const Inputs& inputs) {
    const std::string folder = inputs.recipe_folder();
    if (!stray.path().starts_with(folder) || stray.path().starts_with(".ci_support/")) return false;
    const std::string_view word =
        split(std::string_view(stray.path()).substr(folder.size()), '/')[0];
    const auto names_it = [&](const FilePtr& file) {
        return has_text(file->text(), word) &&
               std::ranges::any_of(file->lines(), [&](std::string_view line) {
                   return has_word(line.substr(0, line.find('#')), word);
               });
    };
    return names_it(inputs.recipe) ||
           std::ranges::any_of(inputs.recipe_files,
                               [&](const auto& entry) { return names_it(entry.second); });
}

/// A project with a bare recipe has other files and other ways to build. Its own commands may name
/// a variant file or a second recipe, and conda-build reads a config in the current folder.
bool may_be_meant_beside_bare_recipe(const SourceFile& stray, std::string_view meant,
                                     const Inputs& inputs) {
    if (meant.empty()) return !stray.path().starts_with(".ci_support/");
    if (meant == "conda-forge.yml") return inputs.recipe_folder().empty() || stray.name() == meant;
    if (meant == ".varsolve.yaml") return false;
    if (is_one_of(meant, {"meta.yaml", "recipe.yaml"}) || stray.name() == meant) return true;
    const std::string name = to_lower(stray.name());
    return !stray.path().starts_with(inputs.recipe_folder()) ||
           !(has_text(name, "variants.") || has_text(name, "recipe") ||
             (has_text(name, "conda") && has_text(name, "conf")));
}

}  // namespace

std::vector<StrayConfig> stray_configs(const Inputs& inputs, const Settings& settings) {
    std::vector<StrayConfig> strays;
    if (inputs.variants_yaml && !inputs.is_recipe_yaml()) {
        strays.push_back({inputs.variants_yaml, "variants.yaml is not read beside meta.yaml",
                          "move its keys to conda_build_config.yaml"});
    }
    if (inputs.local_config && !contains(inputs.variant_files(), inputs.local_config) &&
        !is_named_by_caller(*inputs.local_config, inputs, settings)) {
        strays.push_back({inputs.local_config,
                          inputs.pixi ? "pixi reads no conda_build_config.yaml beside the recipe"
                                      : "rattler-build reads variants.yaml in place of "
                                        "conda_build_config.yaml",
                          "move its keys to variants.yaml"});
    }
    for (const FilePtr& file : inputs.stray_files) {
        const std::string_view meant = meant_name(file->name());
        if (trim(file->text()).empty() || is_named_by_caller(*file, inputs, settings) ||
            is_used_by_build(*file, inputs) ||
            (inputs.is_bare() && may_be_meant_beside_bare_recipe(*file, meant, inputs))) {
            continue;
        }
        const std::string place =
            meant.empty() ? place_for_migrator(file->name()) : place_for_config(meant, inputs);
        const FilePtr read = file_read_at(place, inputs, settings);
        if (read && read->text() == file->text()) continue;
        strays.push_back(
            {file,
             fmt::format("nothing reads {}{}", meant.empty() ? "the migrator " : "", file->path()),
             read
                 ? fmt::format(
                       "{} is read instead; move what is needed there, and delete this file", place)
                 : fmt::format("rename it to {}", place)});
    }
    return strays;
}

}  // namespace varsolve
