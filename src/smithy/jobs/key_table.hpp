#pragma once

#include "smithy/recipe/build.hpp"

namespace varsolve {

/// The kept keys of one axis, with every row that some build stands for.
struct KeyTable {
    Strings keys;
    /// Distinct, and sorted as in a job file.
    std::vector<Cells> rows;
};

/// A table for each axis that has one of `keys`. On macOS, c_stdlib_version,
/// MACOSX_DEPLOYMENT_TARGET and MACOSX_SDK_VERSION are first made to agree.
std::vector<KeyTable> key_tables(const VariantSpace& space, const RecipeBuilds& recipe,
                                 const KeySet& keys);

}  // namespace varsolve
