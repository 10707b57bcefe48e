#include "compare/changes.hpp"

#include <optional>
#include <tuple>

#include "compare/causes.hpp"
#include "smithy/jobs/job_file.hpp"
#include "smithy/matrix.hpp"

namespace varsolve {
namespace {

using JobContent = std::map<std::string, Strings>;

JobContent variant_content(const Job& job) {
    JobContent content;
    for (const auto& [key, cells] : job.values) content[key] = texts(cells);
    return content;
}

JobContent whole_content(const Job& job) {
    JobContent content = variant_content(job);
    for (const Strings& group : job.zip_keys) {
        content["zip_keys"].push_back(fmt::format("[{}]", join(group, ", ")));
    }
    for (const auto& [package, pins] : job.pin_run_as_build) {
        for (const auto& [name, pattern] : pins) {
            content["pin_run_as_build"].push_back(fmt::format("{} {}={}", package, name, pattern));
        }
    }
    return content;
}

std::map<std::string, KeyChange> changed_keys(const JobContent& before, const JobContent& after) {
    std::map<std::string, KeyChange> keys;
    for (const auto& [key, values] : before) keys[key].from = values;
    for (const auto& [key, values] : after) keys[key].to = values;
    std::erase_if(keys, [](const auto& item) { return item.second.from == item.second.to; });
    return keys;
}

/// None if the job stays as it is.
std::optional<JobChange> change_of(const JobPair& pair, const std::string& feedstock) {
    using enum JobChange::Kind;
    const auto& [old, job] = pair;
    if (old == nullptr)
        return JobChange{Added, feedstock, job->name, {}, changed_keys({}, variant_content(*job))};
    if (job == nullptr) {
        return JobChange{
            Removed, feedstock, old->name, {}, changed_keys(variant_content(*old), {})};
    }
    auto keys = changed_keys(whole_content(*old), whole_content(*job));
    if (keys.empty() && old->name == job->name) return std::nullopt;
    return JobChange{Changed, feedstock, job->name, old->name != job->name ? old->name : "",
                     std::move(keys)};
}

/// Causes come from the renders that are given.
std::vector<JobChange> changes_between(const std::vector<Job>& before,
                                       const std::vector<Job>& after, const std::string& feedstock,
                                       const Matrix* old_render, const Matrix* new_render) {
    std::map<std::string, std::pair<JobList, JobList>> platforms;
    for (const Job& job : before) platforms[job.platform.str()].first.push_back(&job);
    for (const Job& job : after) platforms[job.platform.str()].second.push_back(&job);

    std::vector<JobChange> changes;
    for (const auto& [name, jobs] : platforms) {
        const JobSide old_jobs(jobs.first);
        const JobSide new_jobs(jobs.second);
        const NamingKeys keys(old_jobs, new_jobs);
        std::optional<CauseFinder> causes;
        for (const JobPair& pair : pair_jobs(old_jobs, new_jobs, keys)) {
            std::optional<JobChange> change = change_of(pair, feedstock);
            if (!change) continue;
            if (new_render != nullptr) {
                if (!causes) causes.emplace(old_jobs, new_jobs, keys, old_render, *new_render);
                change->causes = causes->find(pair, *change);
            }
            changes.push_back(std::move(*change));
        }
    }
    std::ranges::sort(changes, {},
                      [](const JobChange& change) { return std::tie(change.kind, change.job); });
    return changes;
}

/// Early releases of conda-smithy left the `64` out of a job's name.
Job job_in_file(const SourceFile& file) {
    Job job = parse_job_file(file);
    const Platform whole{job.platform.os, "64"};
    if (!contains(Platform::known(), job.platform) && contains(Platform::known(), whole) &&
        values_of(job, "target_platform") != Strings{job.platform.str()})
        job.platform = whole;
    return job;
}

}  // namespace

std::string_view to_string(JobChange::Kind kind) {
    if (kind == JobChange::Kind::Added) return "added";
    return kind == JobChange::Kind::Removed ? "removed" : "changed";
}

std::string describe_change(const std::string& key, const KeyChange& change) {
    const auto side = [](const Strings& values) {
        return values.empty() ? "(absent)" : join(values, ", ");
    };
    return fmt::format("{}: {} -> {}", key, side(change.from), side(change.to));
}

std::vector<JobChange> compare_jobs(const std::vector<Job>& before, const std::vector<Job>& after,
                                    const std::string& feedstock) {
    return changes_between(before, after, feedstock, nullptr, nullptr);
}

std::vector<JobChange> compare_renders(const Matrix& before, const Matrix& after) {
    return changes_between(before.jobs(), after.jobs(), after.inputs.root,
                           before.failed() ? nullptr : &before, &after);
}

std::vector<JobChange> compare_with_files(const std::vector<FilePtr>& files, const Matrix& after) {
    std::map<std::string_view, const SourceFile*> differing;
    for (const FilePtr& file : files) differing[file->name()] = file.get();
    std::vector<Job> rendered = after.jobs();
    std::vector<const Job*> as_committed;
    for (Job& job : rendered) {
        const auto file = differing.find(job.name + ".yaml");
        if (file != differing.end() && file->second->text() == job_file_text(job)) {
            differing.erase(file);
            as_committed.push_back(&job);
        }
        for (auto& [key, cells] : job.values) {
            for (Cell& cell : cells) cell.text = file_text_of(cell);
        }
    }
    if (differing.empty() && as_committed.size() == rendered.size()) return {};
    std::vector<Job> before;
    for (const Job* job : as_committed) before.push_back(*job);
    for (const auto& [name, file] : differing) before.push_back(job_in_file(*file));
    return changes_between(before, rendered, after.inputs.root, nullptr, &after);
}

}  // namespace varsolve
