#pragma once

#include "cli/command.hpp"
#include "compare/impact.hpp"
#include "feedstock/locate.hpp"
#include "report/document.hpp"

namespace varsolve {

/// `impact --base-pinning`.
Exit run_pinning_impact(const Call& call);

/// For a feedstock of a fleet, from the exception that is being handled.
FeedstockImpact impact_of_error(const FeedstockPlace& place);

/// For a call with no feedstock: says that its --channel was of no use.
void note_unasked_channel(const Call& call, Document& document);

}  // namespace varsolve
