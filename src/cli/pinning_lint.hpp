#pragma once

#include "cli/fleet.hpp"

namespace varsolve {

/// `lint` for a folder that holds the pinning itself. None for any other place.
std::optional<FeedstockResult> lint_if_pinning(const Call& call, const FeedstockPlace& place);

}  // namespace varsolve
