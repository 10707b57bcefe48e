#include "feedstock/locate.hpp"

#include "base/error.hpp"

namespace varsolve {
namespace {

bool has_entry(const fs::path& folder, std::string_view name) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(folder / name, ignored));
}

bool holds_recipe(const fs::path& folder) {
    return has_entry(folder, "meta.yaml") || has_entry(folder, "recipe.yaml");
}

/// The nearest folder above `real` with a conda-forge.yml, within one git checkout.
std::optional<fs::path> feedstock_above(fs::path real) {
    while (real.has_relative_path() && !has_entry(real, ".git")) {
        real = real.parent_path();
        if (has_entry(real, "conda-forge.yml")) return real;
    }
    return std::nullopt;
}

bool is_recipe_folder_of(const fs::path& feedstock, const fs::path& folder) {
    std::string named = "recipe";
    try {
        const FilePtr file = DiskTree(feedstock).read("conda-forge.yml");
        named = ForgeConfig::of(file).recipe_dir.text;
    } catch (const Error&) {
        // Loading the feedstock reports what is wrong with the file.
    }
    std::error_code ignored;
    return fs::equivalent(feedstock / named, folder, ignored);
}

/// `target`, by way of `typed` where no link is in the way.
std::string spelled_from(const fs::path& typed, const fs::path& real, const fs::path& target) {
    fs::path path = (typed / target.lexically_relative(real)).lexically_normal();
    if (!path.has_filename()) path = path.parent_path();
    std::error_code ignored;
    return fs::equivalent(path, target, ignored) ? path : target;
}

/// The feedstock that `folder` is a part of, if it is not one itself.
std::optional<std::string> feedstock_around(const fs::path& folder, bool bare) {
    // A conda-forge.yml beside a recipe may have strayed there from the folder above.
    if (has_entry(folder, "conda-forge.yml") && !holds_recipe(folder)) return std::nullopt;
    std::error_code error;
    const fs::path real = fs::canonical(folder, error);
    const auto above = error ? std::nullopt : feedstock_above(real);
    if (!above) return std::nullopt;
    if (looks_like_feedstock(real)) {
        const fs::path recipe = holds_recipe(real) ? real : real / "recipe";
        if (bare || !is_recipe_folder_of(*above, recipe)) return std::nullopt;
    }
    return spelled_from(folder, real, *above);
}

}  // namespace

bool looks_like_feedstock(const fs::path& folder) {
    return has_entry(folder, "conda-forge.yml") || holds_recipe(folder) ||
           holds_recipe(folder / "recipe");
}

FeedstockPlace locate_feedstock(const std::string& path, bool bare) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) return {feedstock_around(path, bare).value_or(path)};
    if (!fs::is_regular_file(path, ignored)) return {path};
    const fs::path file = path;
    const std::string name = file.filename();
    const std::string folder = file.has_parent_path() ? file.parent_path() : ".";
    const auto around = feedstock_around(folder, bare);
    if (is_one_of(name, {"meta.yaml", "recipe.yaml"})) return {around.value_or(folder), name};
    if (around) return {*around};
    // Beside a bare recipe, a file of any other name may be another recipe.
    const bool is_part = has_entry(folder, "conda-forge.yml") ||
                         is_one_of(name, {"conda_build_config.yaml", "variants.yaml"});
    return {is_part ? folder : path};
}

Inputs load_feedstock_at(const Tree& tree, const FeedstockPlace& place) {
    Inputs inputs = load_feedstock(tree, place.root);
    if (place.recipe_name.empty() || inputs.recipe->name() == place.recipe_name) return inputs;
    const std::string named = inputs.recipe_folder() + place.recipe_name;
    FilePtr recipe = inputs.is_bare() ? tree.read(named) : nullptr;
    if (!recipe) {
        throw bad_call(fmt::format("the recipe of {} is {}, not the {} that was named", place.root,
                                   inputs.recipe->path(), place.recipe_name),
                       "`conda_build_tool` in conda-forge.yml says which one a rerender reads");
    }
    inputs.recipe = std::move(recipe);
    return inputs;
}

}  // namespace varsolve
