#pragma once

#include <mutex>

#include "index/channels.hpp"
#include "solve/channel_check.hpp"

namespace varsolve {

/// Checks that each job's pinned host requirements install together with its CUDA and its glibc.
/// Each distinct problem is solved once.
class PinCheck : public ChannelCheck {
public:
    PinCheck(const Strings& places, ChannelOptions options) : channels_(places, options) {}

    std::vector<Finding> findings(const Matrix& matrix, const RuleSet& rules,
                                  const std::vector<Platform>& asked) override;
    void apply(Solution& solution, const Matrix& matrix, const RuleSet& rules) override;

private:
    std::mutex mutex_;
    Channels channels_;
};

}  // namespace varsolve
