#pragma once

#include "compare/pinning_review.hpp"
#include "report/impact.hpp"

namespace varsolve {

/// All that `impact --base-pinning` has found.
struct PinningImpact {
    /// Where the old pinning is from.
    std::string base;
    PinningReview review;
    /// At each feedstock's next rerender. Empty if no feedstock was named.
    std::vector<ImpactGroup> groups;
    /// By the name of each migrator that the change starts: once the bot has brought it.
    std::map<std::string, std::vector<ImpactGroup>> once_taken;
    /// Those of a single feedstock.
    std::vector<JobChange> changes;
};

Document pinning_impact_document(PinningImpact impact, bool verbose);

}  // namespace varsolve
