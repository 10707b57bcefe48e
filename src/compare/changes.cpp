#include "compare/changes.hpp"

#include <tuple>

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
                                    const std::string& feedstock, Renames renames) {
    using enum JobChange::Kind;
    std::map<std::string_view, const Job*> unmatched;
    for (const Job& job : before) unmatched[job.name] = &job;

    std::vector<JobChange> changes;
    std::vector<const Job*> new_names;
    for (const Job& job : after) {
        const auto old = unmatched.extract(job.name);
        if (!old) {
            new_names.push_back(&job);
        } else if (auto keys = changed_keys(whole_content(*old.mapped()), whole_content(job));
                   !keys.empty()) {
            changes.push_back({Changed, feedstock, job.name, {}, std::move(keys)});
        }
    }

    const auto identity = [](const Job& job) {
        return std::pair(job.platform.str(), whole_content(job));
    };
    std::multimap<std::pair<std::string, JobContent>, const Job*> old_names;
    for (const auto& [name, job] : unmatched) old_names.emplace(identity(*job), job);
    for (const Job* job : new_names) {
        const auto same =
            renames == Renames::Match ? old_names.find(identity(*job)) : old_names.end();
        if (same != old_names.end()) {
            changes.push_back({Changed, feedstock, job->name, same->second->name});
            old_names.erase(same);
        } else {
            changes.push_back(
                {Added, feedstock, job->name, {}, changed_keys({}, variant_content(*job))});
        }
    }
    for (const auto& [content, job] : old_names) {
        changes.push_back(
            {Removed, feedstock, job->name, {}, changed_keys(variant_content(*job), {})});
    }
    std::ranges::sort(changes, {},
                      [](const JobChange& change) { return std::tie(change.kind, change.job); });
    return changes;
}

}  // namespace varsolve
