#pragma once

#include "index/channel_store.hpp"
#include "smithy/job_packages.hpp"
#include "solve/environments/failure.hpp"
#include "solve/environments/resolution.hpp"

namespace varsolve {

/// The answers that jobs share. Threads may share it.
struct SharedSolves {
    struct Solved {
        /// Keeps alive the job's own packages, which the answer may point to.
        Problem problem;
        Installation answer;
    };
    Memo<Solved> solved;
    Memo<Conflict> conflicts;
};

/// What a job's environments are solved against.
struct JobSetting {
    const Inputs& inputs;
    const RuleSet& rules;
    ChannelStore& store;
    SharedSolves& shared;
    ChannelSources channels;
    Priority priority = Priority::Strict;
    /// Whether the job names the channels, and not the call.
    bool has_own_channels = false;
};

/// Solves the environments of one job, which see the packages that it has built so far.
class JobSolver {
public:
    JobSolver(const JobSetting& setting, const JobPackages& job, ResolvedJob& result)
        : setting_(setting), job_(job), result_(result) {}

    /// Null if it does not solve or cannot be told. The job then has a finding, unless it is for
    /// want of a package that was lost. Throws Error if a channel of the call cannot be had.
    const Installation* solve(const EnvironmentRequest& request);

    /// From now on the package hides the channels' of its name. It must stay where it is, and be
    /// added again after a change.
    void add_built(const OutputPackage& package);
    /// Says that a package could not be built or installed.
    void add_lost(const OutputPackage& package) { add_once(lost_, package.name); }
    /// The package behind a record that no channel has.
    const OutputPackage& built_as(const Record& record) const;

    /// Makes the job fail, or unknown for what varsolve cannot evaluate.
    void report(const Error& error);

private:
    void report_unknown(Label where, const std::string& message);
    /// Null, with a finding, if one of the job's own channels cannot be had.
    PackageIndex* index_for(const Platform& platform);
    /// False, with a finding, if a spec cannot be checked.
    bool state(const EnvironmentRequest& request, PackageIndex& index, Problem& problem);
    void add_own(const EnvironmentRequest& request, PackageIndex& index, Strings names,
                 Problem& problem);
    void report_failure(const EnvironmentRequest& request, PackageIndex& index,
                        const Problem& problem, const std::string& key, const Machine& machine);

    const JobSetting& setting_;
    const JobPackages& job_;
    ResolvedJob& result_;
    std::map<std::string, std::vector<const OutputPackage*>> built_;
    Strings lost_;
};

/// Builds each of the job's packages in thought, in the order that the build tool would.
void resolve_job(const JobSetting& setting, const JobPackages& job, ResolvedJob& result);

}  // namespace varsolve
