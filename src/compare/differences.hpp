#pragma once

#include <set>

#include "compare/changes.hpp"

namespace varsolve {

/// The smallest part of a job's change that one commit can have brought.
struct Difference {
    enum class Kind { Added, Removed, Renamed, Gains, Loses, Reordered };

    Kind kind = Kind::Added;
    /// The name of its committed file; of an added job, its own.
    std::string job;
    std::string key;
    /// The value, the new name, or all values in their new order.
    std::string value;

    auto operator<=>(const Difference&) const = default;
};
using Differences = std::set<Difference>;

/// What to look for. A value that another replaces is left out: the new value's commit is the one.
Differences differences_to_blame(const JobChange& change);

/// All that is true of the changes, to look such a difference up in.
Differences all_differences(const std::vector<JobChange>& changes);

/// The change with only the keys, and their causes, that these of its differences are about.
JobChange part_of(JobChange change, const Differences& differences);

}  // namespace varsolve
