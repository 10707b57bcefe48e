#pragma once

#include "smithy/meta/document.hpp"
#include "smithy/meta/text.hpp"

namespace varsolve {

/// How much of the recipe counts as a package's.
enum class Reach {
    /// An output's own block. For the top-level package, the top level too.
    Own,
    /// The top level and its own block.
    WithTop,
    /// The whole file.
    Global,
};

/// The keys that conda-build takes the package to use.
KeySet used_keys(const RecipeTarget& target, MetaText& text, const SelectedText::Outcome& outcome,
                 const MetaPackage& package, Reach reach);

}  // namespace varsolve
