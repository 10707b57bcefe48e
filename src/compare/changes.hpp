#pragma once

#include <map>

#include "smithy/jobs/job.hpp"

namespace varsolve {

/// A key's values before and after. A side that lacks the key is empty.
struct KeyChange {
    Strings from;
    Strings to;

    auto operator<=>(const KeyChange&) const = default;
};

/// How one job differs between two matrices. It owns all that it holds.
struct JobChange {
    enum class Kind { Added, Removed, Changed };

    Kind kind = Kind::Changed;
    std::string feedstock;
    std::string job;
    /// The earlier name of a job whose content stayed as it was; otherwise empty.
    std::string renamed_from;
    /// The keys that differ, zip_keys and pin_run_as_build among them. For a job that is added or
    /// removed, all its variant keys.
    std::map<std::string, KeyChange> keys;
};

/// "added", "removed" or "changed".
std::string_view to_string(JobChange::Kind kind);

/// "KEY: FROM -> TO".
std::string describe_change(const std::string& key, const KeyChange& change);

/// What to make of the same content under another name.
enum class Renames {
    /// One changed job, with no changed key.
    Match,
    /// A job removed and a job added, as their files would be.
    Ignore,
};

/// Compares by content, so quoting, layout and origins do not count. In order of kind and name.
std::vector<JobChange> compare_jobs(const std::vector<Job>& before, const std::vector<Job>& after,
                                    const std::string& feedstock, Renames renames = Renames::Match);

}  // namespace varsolve
