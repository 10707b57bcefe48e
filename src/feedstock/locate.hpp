#pragma once

#include "feedstock/inputs.hpp"

namespace varsolve {

/// What a path that someone typed stands for.
struct FeedstockPlace {
    /// The feedstock or bare recipe, spelled from where the caller stands.
    std::string root;
    /// "meta.yaml" or "recipe.yaml", if the path named that file.
    std::string recipe_name;
    LoadAs load_as = LoadAs::Found;
};

/// Whether it has a conda-forge.yml or a recipe, right or wrong.
bool looks_like_feedstock(const fs::path& folder);

/// Whether it is a checkout of conda-forge's staged-recipes, and whether a recipe's folder in one.
bool is_staged_recipes(const fs::path& folder);
bool is_staged_recipe(const fs::path& folder);

/// A recipe's file stands for its folder, and any file or folder inside a feedstock for the
/// feedstock. Another recipe inside it stays a bare recipe, and with `bare` so does its own.
/// A path that is none of these stands for itself.
FeedstockPlace locate_feedstock(const std::string& path, bool bare = false);

/// load_feedstock, for the recipe that the place names. Throws Error if a rerender would read
/// another.
Inputs load_feedstock_at(const Tree& tree, const FeedstockPlace& place);

}  // namespace varsolve
