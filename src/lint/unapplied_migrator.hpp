#pragma once

#include "lint/rule.hpp"

namespace varsolve {

/// What a migrator of the feedstock asks for and the recipe does not get, since a rerender deletes
/// it or applies the pinning's copy in its place.
struct UnmetRequests {
    UnmetRequests(const RenderedPlatform& platform, const MigratorChoice& choice);

    Strings keys;
    WantedBuilds builds;
    /// Whether one of them is newer than every value that the key has.
    bool is_ahead = false;
    /// Whether the pinning's copy builds another version in the place of one.
    bool is_swapped = false;

    /// The message is "`cause` KEY VALUES will not be built". There must be a build.
    Fault& report(Linter& linter, const RenderedPlatform& platform, std::string_view cause) const;
};

}  // namespace varsolve
