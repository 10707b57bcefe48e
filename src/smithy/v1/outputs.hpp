#pragma once

#include "smithy/recipe/recipe.hpp"
#include "smithy/v1/details.hpp"
#include "smithy/v1/source.hpp"

namespace varsolve {

/// One package of recipe.yaml, for one variant.
struct V1Output {
    /// With its name, version, requirements and used keys.
    Build build;
    /// The skip that holds, or null.
    const YamlNode* skip = nullptr;
    /// Whether that is the skip of the whole recipe.
    bool recipe_skipped = false;
    /// Keys that its bare requirements name, but that were not visible.
    KeySet discovered;
    /// Empty in a rerender.
    V1Details details;
};

/// rattler-build's evaluate_recipe, in the recipe's order. Only the keys in `visible` have values.
std::vector<V1Output> evaluate_outputs(const RecipeTarget& target, const V1Source& source,
                                       const Variant& variant, const KeySet& visible);

/// The spec's keys that every output uses: rattler-build's ALWAYS_INCLUDED_VARS and os_vars.
KeySet keys_always_used(const RecipeTarget& target);

}  // namespace varsolve
