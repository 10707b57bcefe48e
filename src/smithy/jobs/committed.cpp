#include "smithy/jobs/committed.hpp"

#include "smithy/jobs/job_file.hpp"

namespace varsolve {
namespace {

struct ParsedJob {
    explicit ParsedJob(const SourceFile& file) {
        try {
            job = parse_job_file(file);
        } catch (const Error&) {
            job.reset();
        }
    }

    std::optional<Job> job;
};

}  // namespace

CommittedJobs::CommittedJobs(const Inputs& inputs) {
    for (const FilePtr& file : inputs.job_files) {
        const std::optional<Job>& job = file->attached<ParsedJob>().job;
        if (!job) {
            unreadable.push_back(file.get());
        } else if (contains(Platform::known(), job->platform)) {
            jobs.push_back(&*job);
            files.push_back(file.get());
        }
    }
}

bool CommittedJobs::has(const Platform& platform, std::string_view key,
                        std::string_view value) const {
    return std::ranges::any_of(jobs, [&](const Job* job) {
        return job->platform == platform && job->find(key) != nullptr &&
               find_cell(*job->find(key), value) != nullptr;
    });
}

}  // namespace varsolve
