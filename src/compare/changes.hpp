#pragma once

#include <map>

#include "base/finding.hpp"
#include "smithy/jobs/job.hpp"

namespace varsolve {

struct Matrix;

/// A key's values before and after. A side that lacks the key is empty.
struct KeyChange {
    Strings from;
    Strings to;

    auto operator<=>(const KeyChange&) const = default;
};

/// Why a job comes, goes or changes. Where two lines are behind one thing, each is a cause, and
/// both have the same message.
struct ChangeCause {
    /// A variant key, zip_keys or pin_run_as_build; target_platform for a whole platform.
    std::string key;
    /// "python 3.10 dropped by the pinning, line 974": the same for all jobs with this cause.
    std::string message;
    /// No file if no line is behind it.
    Label where;
    /// Whether `where` is in the files as they were before the change.
    bool is_old = false;
    /// Whether it changes the job's name, and none of its values.
    bool only_renames = false;
};
using ChangeCauses = std::vector<ChangeCause>;

/// How one job differs between two matrices. It owns all that it holds.
struct JobChange {
    enum class Kind { Added, Removed, Changed };

    Kind kind = Kind::Changed;
    std::string feedstock;
    std::string job;
    /// The earlier name of a changed job; empty if it keeps its name.
    std::string renamed_from;
    /// The keys that differ, zip_keys and pin_run_as_build among them. For a job that is added or
    /// removed, all its variant keys.
    std::map<std::string, KeyChange> keys;
    ChangeCauses causes;
};

/// "added", "removed" or "changed".
std::string_view to_string(JobChange::Kind kind);

/// "KEY: FROM -> TO".
std::string describe_change(const std::string& key, const KeyChange& change);

/// Compares by content, so quoting, layout and origins do not count. A job that another replaces
/// under a new name is one changed job. In order of kind and name, and with no causes.
std::vector<JobChange> compare_jobs(const std::vector<Job>& before, const std::vector<Job>& after,
                                    const std::string& feedstock);

/// The same between two renders, with causes from both. `after` must not have failed. If `before`
/// has, it has no jobs.
std::vector<JobChange> compare_renders(const Matrix& before, const Matrix& after);

/// The same from job files to a render that has not failed, with causes from that render. Throws
/// Error for a file that is no job file.
std::vector<JobChange> compare_with_files(const std::vector<FilePtr>& files, const Matrix& after);

}  // namespace varsolve
