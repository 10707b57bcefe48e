#include "feedstock/stray_files.hpp"

#include <set>

#include "base/error.hpp"
#include "base/limits.hpp"

namespace varsolve {
namespace {

struct NameParts {
    /// In lower case.
    std::string stem;
    bool has_yaml_ending = false;
};

/// Takes off .yaml as people mistype it, and the .txt that an editor adds after it.
NameParts name_parts(std::string_view name) {
    NameParts parts{to_lower(trim(name))};
    for (std::size_t dot = 0; (dot = parts.stem.rfind('.')) != std::string::npos && dot > 0;) {
        const std::string ending = parts.stem.substr(dot);
        const bool is_yaml = ending == ".yml" || is_near(ending, ".yaml");
        if (!is_yaml && ending != ".txt") break;
        parts.has_yaml_ending = parts.has_yaml_ending || is_yaml;
        parts.stem.erase(dot);
    }
    return parts;
}

/// Someone has put it aside on purpose, or a tool has left it.
bool is_put_aside(std::string_view name) {
    const std::string lower = to_lower(name);
    return name.starts_with("._") || name.ends_with('~') || name.ends_with('#') ||
           is_one_of(split(lower, '.').back(), {"bak", "backup", "orig", "old", "off", "disabled",
                                                "rej", "swp", "exyaml", "md", "patch", "diff"});
}

class StraySearch {
public:
    StraySearch(Inputs& inputs, const Tree& tree) : inputs_(inputs), tree_(tree) {
        for (const auto& files : {inputs.migrators, inputs.job_files,
                                  std::vector{inputs.recipe, inputs.forge_config,
                                              inputs.local_config, inputs.variants_yaml}}) {
            for (const FilePtr& file : files) {
                if (file) seen_.insert(file->path());
            }
        }
        seen_.insert({".varsolve.yaml", inputs.recipe_folder() + "recipe_append.yaml",
                      inputs.recipe_folder() + "recipe_clobber.yaml"});
    }

    /// A migrator of any name counts in a folder for migrators. Elsewhere it is named like YAML.
    void search(const std::string& folder, bool is_for_migrators) {
        for (const std::string& name : list(folder)) {
            if (!seen_.insert(folder + name).second || is_put_aside(name)) continue;
            if (seen_.size() > limits::kFeedstockFiles || bytes_ > limits::kFeedstockBytes) return;
            if (!name.ends_with('/')) {
                consider(folder + name, name, is_for_migrators);
            } else if (is_for_migrators || is_named_for_migrators(name)) {
                search(folder + name, true);
            }
        }
    }

private:
    static bool is_named_for_migrators(std::string_view name) {
        name.remove_suffix(1);
        return is_near(name, ".ci_support") || is_near(name, "ci_support") ||
               is_near(name, "migrations") || is_near(name, "migrators");
    }

    void consider(const std::string& path, std::string_view name, bool is_for_migrators) {
        const bool is_config = !meant_name(name).empty();
        if (!is_config && !is_for_migrators && !name_parts(name).has_yaml_ending) return;
        FilePtr file = read(path);
        if (file && (is_config || reads_like_migrator(*file))) {
            inputs_.stray_files.push_back(std::move(file));
        }
    }

    // No render needs these files, so one that cannot be read stops nothing.

    Strings list(const std::string& folder) const {
        try {
            return tree_.list(folder.substr(0, folder.size() - 1));
        } catch (const Error&) {
            return {};
        }
    }

    FilePtr read(const std::string& path) {
        try {
            FilePtr file = tree_.read(path);
            if (file) bytes_ += file->bytes().size();
            return file;
        } catch (const Error&) {
            return nullptr;
        }
    }

    Inputs& inputs_;
    const Tree& tree_;
    std::set<std::string> seen_;
    std::size_t bytes_ = 0;
};

}  // namespace

std::string_view meant_name(std::string_view name) {
    const auto [stem, has_yaml_ending] = name_parts(name);
    for (const std::string_view known : {"conda_build_config.yaml", ".varsolve.yaml"}) {
        const std::string_view own = known.substr(0, known.rfind('.'));
        // Without its dot and its ending, the second is the name of the program.
        if (!has_yaml_ending && stem == "varsolve") continue;
        if (is_near(stem, own) || is_near(replace_all(stem, "-", "_"), own)) return known;
    }
    if (!has_yaml_ending) return {};
    for (const char* other : {"cbc", "build_config", "conda_config", "conda_build",
                              "conda_build_configuration", "variant_config", "variants_config"}) {
        if (same_but_for_punctuation(stem, other)) return "conda_build_config.yaml";
    }
    for (const std::string_view known :
         {"conda-forge.yml", "variants.yaml", "recipe_append.yaml", "recipe_clobber.yaml"}) {
        if (is_near(stem, known.substr(0, known.rfind('.')))) return known;
    }
    // One slip away from these are other words, such as metal and recipes.
    if (stem == "meta") return "meta.yaml";
    if (stem == "recipe") return "recipe.yaml";
    return {};
}

bool reads_like_migrator(const SourceFile& file) {
    return std::ranges::any_of(file.lines(), [](std::string_view line) {
        return line.starts_with("migrator_ts:") || line.starts_with("__migrator:");
    });
}

void add_files_for_lint(Inputs& inputs, const Tree& tree) {
    inputs.job_files = load_job_files(tree);
    // A file that was dropped among the job files is none of them, and a rerender deletes it.
    std::erase_if(inputs.job_files, [](const FilePtr& file) {
        return !meant_name(file->name()).empty() || reads_like_migrator(*file);
    });
    StraySearch search(inputs, tree);
    search.search("", false);
    search.search(inputs.recipe_folder(), false);
}

}  // namespace varsolve
