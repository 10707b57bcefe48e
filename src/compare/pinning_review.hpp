#pragma once

#include "compare/pin_changes.hpp"
#include "solve/rule_set.hpp"

namespace varsolve {

/// A migrator that is added, edited or deleted.
struct MigratorChange {
    /// Added has no `before`, and deleted no `after`.
    FilePtr before;
    FilePtr after;
    /// What changes for a feedstock that has it, or for an added one that takes it.
    PinChanges pins;
    /// The fields of an edited one that differ: migrator_ts, and those under __migrator.
    std::map<std::string, KeyChange> fields;
    /// For a deleted one, whether the config now gives all that it gave.
    bool is_folded_in = false;
    /// Whether the change makes the bot bring it to feedstocks.
    bool is_started = false;

    const SourceFile& file() const { return after ? *after : *before; }
    /// "added", "edited" or "deleted".
    std::string_view kind() const { return !before ? "added" : after ? "edited" : "deleted"; }
};

/// What a change does to the pinning itself, before it meets any feedstock.
struct PinningReview {
    PinChanges pins;
    /// In order of name.
    std::vector<MigratorChange> migrators;
    /// Faults that only the new pinning has. Errors first.
    std::vector<Finding> findings;
    /// The usual platforms on which they were compared.
    Strings platforms;
    /// Whether the config's text differs.
    bool is_config_edited = false;
};

/// From `base` to the pinning of `options`. Throws Error if either cannot be judged.
PinningReview review_pinning(const std::shared_ptr<const Pinning>& base, const Inputs& options,
                             const RuleSet& rules);

}  // namespace varsolve
