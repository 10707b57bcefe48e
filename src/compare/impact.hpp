#pragma once

#include "compare/changes.hpp"
#include "compare/reach.hpp"
#include "feedstock/inputs.hpp"
#include "repair/lint.hpp"
#include "solve/rule_set.hpp"

namespace varsolve {

/// The difference between a feedstock without a migrator, or a change to the pinning, and with it.
/// It owns all that it holds.
struct FeedstockImpact {
    enum class Kind {
        /// With the migrator it has an error that it has not without.
        Broken,
        Changed,
        Unaffected,
        /// It cannot be rendered either way.
        Unknown,
    };

    Kind kind = Kind::Unaffected;
    /// The same words for all feedstocks that the migrator affects in the same way.
    std::string cause;
    std::vector<JobChange> changes;
    /// Those that come with the migrator; for Unknown, why the render fails.
    std::vector<Finding> findings;
    Exit exit = Exit::Fine;
    /// False if it is known to be unaffected because the change cannot reach it.
    bool was_rendered = true;
};

/// "broken", "changed", "unaffected" or "unknown".
std::string_view to_string(FeedstockImpact::Kind kind);

/// These are safe to call from many threads. With `reach`, they render only a feedstock that the
/// change can reach.

FeedstockImpact find_impact(const FilePtr& migrator, const Inputs& inputs,
                            const LintOptions& options, ChangeReach* reach = nullptr);

/// From the pinning `base` to that of `inputs`.
FeedstockImpact find_pinning_impact(std::shared_ptr<const Pinning> base, const Inputs& inputs,
                                    const LintOptions& options, ChangeReach* reach = nullptr);

/// From the feedstock as it is to when the bot has brought it the pinning's `migrator`.
FeedstockImpact find_impact_once_taken(const FilePtr& migrator, const Inputs& inputs,
                                       const LintOptions& options, ChangeReach* reach = nullptr);

/// The pinning once the migrator is merged into it, in place of any of the same name.
std::shared_ptr<const Pinning> pinning_with(Pinning pinning, const FilePtr& migrator);

/// What a migrator does before it meets any feedstock.
struct MigratorReview {
    /// Faults that are there with the migrator and not without it. Errors first.
    std::vector<Finding> findings;
    Strings platforms;
    /// How many other open migrators it was tried with.
    std::size_t others = 0;
};

enum class OtherMigrators { Tried, LeftOut };

/// Applies the migrator to the pinning of `options`, then together with each other open migrator.
/// It covers `options.platforms`, or else all that conda-forge builds, native and cross-compiled.
/// Throws Error if the migrator or the pinning cannot be judged.
MigratorReview review_migrator(const FilePtr& migrator, const Inputs& options, const RuleSet& rules,
                               OtherMigrators others = OtherMigrators::Tried);

}  // namespace varsolve
