#pragma once

#include <map>
#include <tuple>

#include "smithy/recipe/build.hpp"

namespace varsolve {

/// Records what a recipe's skips take away: a decision for each skip, and one for each value in the
/// variants that it takes, each with the number of those variants.
class SkipLog {
public:
    SkipLog(const VariantSpace& space, RecipeBuilds& recipe) : space_(space), recipe_(recipe) {}

    /// `looped` are the keys that the recipe is being read over.
    void record(Span skip, const Variant& variant, const KeySet& looped);

private:
    void count(const Decision& decision);

    const VariantSpace& space_;
    RecipeBuilds& recipe_;
    /// Places in the recipe's decisions.
    std::map<std::tuple<int, const Entry*, std::size_t>, std::size_t> places_;
};

}  // namespace varsolve
