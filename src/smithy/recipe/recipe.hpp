#pragma once

#include "feedstock/inputs.hpp"
#include "smithy/recipe/build.hpp"

namespace varsolve {

/// What a recipe is evaluated against.
struct RecipeTarget {
    const Inputs& inputs;
    const Platform& platform;
    const Environment& environment;
    const VariantSpace& space;
};

/// Both throw Error where conda-smithy fails, and for what varsolve cannot evaluate.
RecipeBuilds meta_yaml_builds(const RecipeTarget& target);
RecipeBuilds recipe_yaml_builds(const RecipeTarget& target);

}  // namespace varsolve
