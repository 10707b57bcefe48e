#pragma once

#include "smithy/matrix.hpp"
#include "solve/judge.hpp"

namespace varsolve {

/// One row of a rendered job, with what the rules say of it.
struct Verdict {
    Row row;
    /// The job's builds that agree with the row; none if the recipe skips it.
    std::vector<const Build*> builds;
    std::vector<Violation> violations;

    /// The first impossible one, or null.
    const Violation* fatal() const;
};

/// Every row of the job, as finely as its verdicts differ. The rows point into `job`.
std::vector<Verdict> judge_job(const Job& job, const PlatformMatrix& platform,
                               const RuleSet& rules);

}  // namespace varsolve
