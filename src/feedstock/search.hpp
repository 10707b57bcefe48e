#pragma once

#include "base/text.hpp"

namespace varsolve {

struct FoundRecipes {
    /// Feedstocks and bare recipes, in order of path.
    Strings folders;
    /// How many of the searched folder's own folders hold none.
    std::size_t without_recipe = 0;
};

/// Searches a folder at any depth. It leaves out what git ignores, hidden folders, environments,
/// and the inside of a feedstock. Of staged-recipes it gives the new recipes. Throws Error past a
/// limit.
FoundRecipes search_for_recipes(const std::string& folder);

}  // namespace varsolve
