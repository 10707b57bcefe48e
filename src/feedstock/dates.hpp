#pragma once

#include "base/disk.hpp"

// How new a pinning is, and how new a feedstock's last rerender. A file's modification time says
// neither: a copy, a checkout or an install sets it to the present.
namespace varsolve {

/// Seconds since 1970, in UTC.
using Moment = std::int64_t;

Moment present_moment();
/// "2026-08-20".
std::string day_text(Moment moment);
/// "2026-08-20T20:37:09Z".
std::string moment_text(Moment moment);

/// conda-forge-pinning's version is the time of its build: 2026.08.20.20.37.09, or only the day.
std::optional<Moment> moment_of_version(std::string_view version);
std::string version_of_moment(Moment moment);

/// The pinning that the feedstock in `folder` was last rendered with, by its git history. Where the
/// last commit to the job files names no pinning, it is no newer than that commit.
std::optional<Moment> last_rerender(const fs::path& folder);

}  // namespace varsolve
