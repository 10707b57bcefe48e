#pragma once

#include "smithy/recipe/recipe.hpp"
#include "smithy/v1/source.hpp"

namespace varsolve {

/// What only a job's build reads of an output.
struct V1Details {
    struct Written {
        /// "build", "host", "run", "test", or another list of `requirements`.
        std::string_view section;
        std::string text;
        Span span;
    };
    /// Stands for the hash in `string`.
    static constexpr std::string_view kHash = "<<hash>";

    Span name;
    std::int64_t number = 0;
    bool is_noarch_python = false;
    /// `build: string:`. The span has no file if there is none.
    std::string string;
    Span string_span;
    /// Whether the string does more with the hash than to copy it.
    bool reworks_hash = false;
    Strings ignored_keys;
    /// Its own, without those of a staging output.
    std::vector<Written> requirements;
};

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
