#pragma once

#include "rerender/list_update.hpp"

namespace varsolve {

/// A job's file. `folder` ends in a slash. Throws Error for a name that cannot be a file's.
FilePtr job_file_of(const Job& job, const std::string& folder = {});

struct RerenderOptions {
    /// Whether to write the job files although the lists cannot be edited to match.
    bool force = false;
    bool deletes_finished_migrators = true;
};

/// All that `render --write` changes, worked out before anything is written.
struct Rerender {
    /// For a matrix that did not fail. Throws Error if editing the lists is not enough.
    Rerender(const Matrix& matrix, const Tree& tree, RerenderOptions options);

    std::vector<FileChange> changes;
    /// A warning for each migrator that is kept out of doubt, and for lists that are left behind.
    std::vector<Finding> findings;
    std::size_t written_jobs = 0;
    std::size_t stale_jobs = 0;
    std::size_t finished_migrators = 0;
    std::size_t kept_migrators = 0;
    /// The paths of the lists that change.
    Strings lists;
    /// The lists that were left unread, of a feedstock that has workflows.
    std::vector<ListUpdate::Uncompared> uncompared;
};

}  // namespace varsolve
