#pragma once

#include "solve/solve.hpp"

namespace varsolve {

/// Holds jobs against channels. Threads may share it. Its calls throw Error if an index cannot be
/// had.
class ChannelCheck {
public:
    virtual ~ChannelCheck() = default;

    /// Of the jobs as they are rendered. Platforms that failed to render are left out, and so are
    /// those that are not in `asked`, unless that is empty.
    virtual std::vector<Finding> findings(const Matrix& matrix, const RuleSet& rules,
                                          const std::vector<Platform>& asked) = 0;

    /// Of the solved jobs. Adds its findings, says which lowered pins are available, and prunes
    /// each job that cannot be installed, unless a lowered pin is the cause.
    virtual void apply(Solution& solution, const Matrix& matrix, const RuleSet& rules) = 0;

protected:
    /// Moves the job at this place to the pruned ones.
    static void prune_job(Solution& solution, std::ptrdiff_t place, Pruned pruned,
                          const RuleSet& rules);
};

}  // namespace varsolve
