#pragma once

#include "compare/job_keys.hpp"

namespace varsolve {

/// One job before and after. A side that lacks the job is null.
struct JobPair {
    const Job* before = nullptr;
    const Job* after = nullptr;
};

/// Every job of one platform, in one pair. Two jobs are one if they have the same name, or the
/// same content, or if each is the only one of its side with its values of the main keys.
std::vector<JobPair> pair_jobs(const JobSide& before, const JobSide& after, const NamingKeys& keys);

}  // namespace varsolve
