#pragma once

#include "smithy/recipe/recipe.hpp"

namespace varsolve {

/// A script that building an output runs, after the recipe's selectors and Jinja.
struct BuildScript {
    /// One or more lines, from a place at or after `span`.
    struct Part {
        std::string text;
        Span span;
    };

    /// The variables that the recipe sets for it, each as NAME=VALUE.
    std::vector<Part> environment;
    std::vector<Part> commands;
    /// Whether cmd.exe reads it, and not a POSIX shell.
    bool batch = false;
};

/// It evaluates the recipe again, so call it only where the scripts matter. Nothing is executed,
/// and a script that one of these calls is not among them.
std::vector<BuildScript> build_scripts(const RecipeTarget& target, const Build& build);

}  // namespace varsolve
