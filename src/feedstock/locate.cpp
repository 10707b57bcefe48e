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
        if (is_staged_recipes(real)) break;
        if (has_entry(real, "conda-forge.yml") && !is_staged_recipe(real)) return real;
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
    // A pinning may be kept inside a feedstock.
    if (has_entry(folder, "conda_build_config.yaml") && has_entry(folder, "migrations") &&
        !holds_recipe(folder))
        return std::nullopt;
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

FeedstockPlace place_of(const std::string& path, bool bare) {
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
    const bool is_part = has_entry(folder, "conda-forge.yml") || is_staged_recipe(folder) ||
                         is_one_of(name, {"conda_build_config.yaml", "variants.yaml"});
    return {is_part ? folder : path};
}

}  // namespace

bool is_staged_recipes(const fs::path& folder) {
    if (!has_entry(folder, "recipes") || !has_entry(folder, "conda-forge.yml")) return false;
    if (has_entry(folder, ".ci_support/build_all.py")) return true;
    // A fork may lack that script. No feedstock is without a recipe of its own.
    try {
        const FilePtr file = DiskTree(folder).read("conda-forge.yml");
        return ForgeConfig::of(file).recipe_dir.span.file == nullptr &&
               !has_entry(folder, "recipe");
    } catch (const Error&) {
        return false;
    }
}

bool is_staged_recipe(const fs::path& folder) {
    if (!holds_recipe(folder)) return false;
    std::error_code ignored;
    const fs::path above = fs::canonical(folder, ignored).parent_path();
    return above.filename() == "recipes" && is_staged_recipes(above.parent_path());
}

bool looks_like_feedstock(const fs::path& folder) {
    if (has_entry(folder, "conda-forge.yml")) return !is_staged_recipes(folder);
    return holds_recipe(folder) || holds_recipe(folder / "recipe");
}

FeedstockPlace locate_feedstock(const std::string& path, bool bare) {
    FeedstockPlace place = place_of(path, bare);
    if (is_staged_recipe(place.root)) place.load_as = bare ? LoadAs::Bare : LoadAs::Staged;
    return place;
}

Inputs load_feedstock_at(const Tree& tree, const FeedstockPlace& place) {
    if (is_staged_recipes(place.root) || is_staged_recipes(fs::path(place.root) / "..")) {
        if (!holds_recipe(place.root)) {
            throw bad_call(fmt::format("{} holds no new recipe", place.root),
                           "a recipe of staged-recipes goes in recipes/NAME");
        }
    }
    Inputs inputs = load_feedstock(tree, place.root, place.load_as);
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
