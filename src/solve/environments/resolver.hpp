#pragma once

#include "solve/channel_check.hpp"
#include "solve/environments/job_solver.hpp"

namespace varsolve {

/// Solves the build, host, run and test environments of every job. Threads may share it, and jobs
/// share their solves. Its calls throw Error if a channel cannot be had.
class Resolver : public ChannelCheck {
public:
    /// With no `places`, each job has its own channels. Up to `threads` jobs are solved at once.
    Resolver(const Strings& places, ChannelOptions options, std::size_t threads);

    /// Of the rendered jobs on the `asked` platforms, or on all.
    Resolution resolve(const Matrix& matrix, const RuleSet& rules,
                       const std::vector<Platform>& asked = {});

    std::vector<Finding> findings(const Matrix& matrix, const RuleSet& rules,
                                  const std::vector<Platform>& asked) override;
    void apply(Solution& solution, const Matrix& matrix, const RuleSet& rules) override;

private:
    Resolution resolve_jobs(const Matrix& matrix, const RuleSet& rules,
                            const std::vector<const Job*>& jobs);
    const ChannelSources& channels_of(const JobPackages& job);
    std::shared_ptr<SharedSolves> shared_solves();

    ChannelSources named_;
    ChannelStore store_;
    std::size_t threads_;
    /// By a job's channel_sources.
    Memo<ChannelSources> own_channels_;
    std::mutex mutex_;
    std::shared_ptr<SharedSolves> shared_;
};

}  // namespace varsolve
