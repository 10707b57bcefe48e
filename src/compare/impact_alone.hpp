#pragma once

#include "feedstock/inputs.hpp"
#include "solve/rule_set.hpp"

namespace varsolve {

/// What a migrator does before it meets any feedstock.
struct MigratorReview {
    /// Faults that are there with the migrator and not without it. Errors first.
    std::vector<Finding> findings;
    Strings platforms;
    /// How many other open migrators it was tried with.
    std::size_t others = 0;
};

/// Applies the migrator to the pinning of `options`, then together with each other open migrator.
/// It covers `options.platforms`, or else all that conda-forge builds, native and cross-compiled.
/// Throws Error if the migrator or the pinning cannot be judged.
MigratorReview review_migrator(const FilePtr& migrator, const Inputs& options,
                               const RuleSet& rules);

}  // namespace varsolve
