#include "feedstock/inputs.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"
#include "feedstock/forge_config.hpp"
#include "feedstock/stray_files.hpp"

namespace varsolve {
namespace {

/// Reads a feedstock's files, within the limits on their number and total size.
class FeedstockReader {
public:
    explicit FeedstockReader(const Tree& tree) : tree_(tree) {}

    FilePtr read(const std::string& path) {
        FilePtr file = tree_.read(path);
        if (file && (bytes_ += file->bytes().size()) > limits::kFeedstockBytes) {
            throw past_limit(Span{file.get()},
                             fmt::format("with {} the feedstock passes the limit of {} MiB", path,
                                         limits::kFeedstockBytes >> 20));
        }
        return file;
    }

    std::vector<FilePtr> yaml_files(const std::string& folder) {
        std::vector<FilePtr> files;
        for (const std::string& name : list(folder)) {
            if (!name.ends_with(".yaml") || name.starts_with('.')) continue;
            if (FilePtr file = read(folder + name)) files.push_back(std::move(file));
        }
        return files;
    }

    void add_recipe_files(Inputs& inputs, const std::string& below) {
        const std::string folder = inputs.recipe_folder() + below;
        for (const std::string& name : list(folder)) {
            if (below.empty() && name.starts_with("run_test.")) inputs.test_scripts.push_back(name);
            if (name.ends_with('/') && !name.starts_with('.')) {
                add_recipe_files(inputs, below + name);
            } else if (name.ends_with(".sh") || name.ends_with(".bat") ||
                       is_one_of(name, {"recipe_append.yaml", "recipe_clobber.yaml",
                                        "yum_requirements.txt"})) {
                if (FilePtr file = read(folder + name))
                    inputs.recipe_files[below + name] = std::move(file);
            }
        }
    }

    /// `error`, with a note on each file in the folders that looks meant as the recipe.
    Error with_misnamed_recipes(Error error, const Strings& folders) {
        for (const std::string& folder : folders) {
            for (const std::string& name : list(folder)) {
                const std::string_view meant = meant_name(name);
                if (!is_one_of(meant, {"meta.yaml", "recipe.yaml"}) || meant == name) continue;
                error.finding().notes.push_back(
                    fmt::format("nothing reads {}{}; rename it to {}", folder, name, meant));
            }
        }
        return error;
    }

private:
    Strings list(const std::string& folder) {
        Strings names = tree_.list(folder.substr(0, folder.size() - 1));
        if ((names_ += names.size()) > limits::kFeedstockFiles) {
            throw past_limit({},
                             fmt::format("with {} the feedstock passes the limit of {} files",
                                         folder.empty() ? "./" : folder, limits::kFeedstockFiles));
        }
        return names;
    }

    const Tree& tree_;
    std::size_t bytes_ = 0;
    std::size_t names_ = 0;
};

FilePtr feedstock_recipe(FeedstockReader& reader, const FilePtr& forge_config) {
    const ForgeConfig& settings = ForgeConfig::of(forge_config);
    const auto& named = settings.recipe_dir;
    const auto path_of = [&](const char* name) {
        return (fs::path(named.text) / name).lexically_normal().string();
    };
    const bool rattler = settings.conda_build_tool.text == "rattler-build";
    const std::string wanted = path_of(rattler ? "recipe.yaml" : "meta.yaml");
    if (FilePtr recipe = reader.read(wanted)) return recipe;
    // The render fails on a recipe of the other format, and lint may find the cause.
    if (FilePtr recipe = reader.read(path_of(rattler ? "meta.yaml" : "recipe.yaml"))) return recipe;
    if (!settings.is_readable) throw settings.faults[0].reported();
    throw reader.with_misnamed_recipes(bad_call(fmt::format("{} is missing", wanted),
                                                "a feedstock keeps its recipe there", named.span),
                                       {wanted.substr(0, wanted.rfind('/') + 1)});
}

FilePtr bare_recipe(FeedstockReader& reader, const std::string& root) {
    for (const char* path :
         {"meta.yaml", "recipe.yaml", "recipe/meta.yaml", "recipe/recipe.yaml"}) {
        if (FilePtr recipe = reader.read(path)) return recipe;
    }
    throw reader.with_misnamed_recipes(
        bad_call(fmt::format("{} holds no conda-forge.yml, meta.yaml or recipe.yaml", root),
                 "name a feedstock or a recipe's folder"),
        {"", "recipe/"});
}

}  // namespace

Inputs load_feedstock(const Tree& tree, std::string root, LoadAs load_as) {
    FeedstockReader reader(tree);
    Inputs inputs{.root = std::move(root), .is_staged = load_as == LoadAs::Staged};
    if (load_as != LoadAs::Bare) inputs.forge_config = reader.read("conda-forge.yml");
    if (inputs.is_staged) {
        if (!inputs.forge_config) inputs.forge_config = SourceFile::make("conda-forge.yml", "");
        inputs.recipe = reader.read("recipe.yaml");
        if (!inputs.recipe) inputs.recipe = bare_recipe(reader, inputs.root);
    } else {
        inputs.recipe = inputs.is_bare() ? bare_recipe(reader, inputs.root)
                                         : feedstock_recipe(reader, inputs.forge_config);
    }
    inputs.local_config = reader.read(inputs.recipe_folder() + "conda_build_config.yaml");
    inputs.variants_yaml = reader.read(inputs.recipe_folder() + "variants.yaml");
    inputs.migrators = reader.yaml_files(".ci_support/migrations/");
    reader.add_recipe_files(inputs, "");
    return inputs;
}

std::vector<FilePtr> load_job_files(const Tree& tree) {
    return FeedstockReader(tree).yaml_files(".ci_support/");
}

}  // namespace varsolve
