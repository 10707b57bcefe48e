#pragma once

#include "compare/pin_changes.hpp"

namespace varsolve {

/// The end of a migration: its migrator folded into the pinning's config and deleted, and what was
/// found when that was checked.
struct Closing {
    /// What a feedstock that had the migrator would get otherwise than before.
    struct Loss {
        /// Another open migrator that the feedstock has too, or empty.
        std::string beside;
        PinComparison comparison;
    };

    /// Throws Error if the migrator does not apply to the pinning of `options`.
    Closing(const FilePtr& migrator, const Inputs& options);

    /// The config's, if it changes, and the migrator's.
    std::vector<FileChange> changes;
    std::shared_ptr<const Pinning> pinning;
    /// What changes for a feedstock that never took the migrator.
    PinChanges pins;
    std::vector<Loss> losses;
    /// Of a line of the migrator that the check could not reach.
    std::optional<Finding> doubt;
    /// What the check covered.
    std::size_t platforms = 0;
    std::size_t others = 0;
};

}  // namespace varsolve
