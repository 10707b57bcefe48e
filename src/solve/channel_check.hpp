#pragma once

#include <mutex>

#include "index/channels.hpp"
#include "solve/solve.hpp"

namespace varsolve {

/// Checks that each job's pinned host requirements install together with its CUDA and its glibc.
/// Threads may share it, and each distinct problem is solved once for all of them. Its calls throw
/// Error if an index cannot be had.
class ChannelCheck {
public:
    ChannelCheck(const Strings& places, ChannelOptions options) : channels_(places, options) {}

    /// Of the jobs as they are rendered. Platforms that failed to render are left out, and so are
    /// those that are not in `asked`, unless that is empty.
    std::vector<Finding> findings(const Matrix& matrix, const RuleSet& rules,
                                  const std::vector<Platform>& asked = {});

    /// Of the solved jobs. Adds its findings, says which lowered pins are available, and prunes
    /// each job that cannot be installed, unless a lowered pin is the cause.
    void apply(Solution& solution, const Matrix& matrix, const RuleSet& rules);

private:
    std::mutex mutex_;
    Channels channels_;
};

}  // namespace varsolve
