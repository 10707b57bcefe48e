#pragma once

#include "feedstock/inputs.hpp"
#include "smithy/jobs/job.hpp"

namespace varsolve {

/// The jobs in .ci_support: the best witness of what the feedstock is meant to build.
struct CommittedJobs {
    explicit CommittedJobs(const Inputs& inputs);

    /// They live with their files.
    std::vector<const Job*> jobs;
    /// The file of each job.
    std::vector<const SourceFile*> files;
    std::vector<const SourceFile*> unreadable;

    bool has(const Platform& platform, std::string_view key, std::string_view value) const;
};

}  // namespace varsolve
