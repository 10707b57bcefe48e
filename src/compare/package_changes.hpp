#pragma once

#include "compare/changes.hpp"
#include "smithy/job_packages.hpp"

namespace varsolve {

/// How one package of one job differs between two renders. It owns all that it holds.
struct PackageChange {
    struct Side {
        std::string version;
        std::string build;
        bool is_open = false;
    };

    /// The job's newer name, if it has two.
    std::string job;
    std::string name;
    /// An added package has no `before`, and a removed one no `after`.
    std::optional<Side> before;
    std::optional<Side> after;
    /// By section: the specs that go, and those that come.
    std::map<std::string, KeyChange> requirements;

    /// A line for each thing that changes, without the job.
    Strings in_words() const;
};

/// `jobs` says which job was renamed to which. A job that fails has no packages.
std::vector<PackageChange> compare_packages(const std::vector<JobPackages>& before,
                                            const std::vector<JobPackages>& after,
                                            const std::vector<JobChange>& jobs);

}  // namespace varsolve
