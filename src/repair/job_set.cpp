#include "repair/job_set.hpp"

#include "smithy/jobs/collapse.hpp"
#include "solve/facts.hpp"
#include "solve/judge.hpp"

namespace varsolve {
namespace {

bool is_possible(const Job& job, const RuleSet& rules) {
    Row row;
    for (const auto& [key, cells] : job.values) {
        if (cells.size() == 1) row[key] = cells.data();
    }
    return std::ranges::none_of(judge_row(row, job.platform, rules), &Violation::impossible);
}

Strings naming_keys_of(const std::vector<const Job*>& jobs) {
    std::map<std::string_view, std::set<std::string_view>> values;
    std::set<std::string_view> looped;
    for (const Job* job : jobs) {
        for (const auto& [key, cells] : job->values) {
            if (cells.size() == 1) values[key].insert(cells[0].text);
            if (cells.size() != 1) looped.insert(key);
        }
    }
    Strings keys;
    std::set<std::string> following;
    for (const std::string_view key : {kCudaKey, {"python"}, {"mpi"}}) {
        if (!values.contains(key) || looped.contains(key)) continue;
        keys.emplace_back(key);
        for (const Job* job : jobs) {
            for (std::string& other : job->zipped_with(key)) following.insert(std::move(other));
        }
    }
    for (const auto& [key, seen] : values) {
        if (seen.size() > 1 && !looped.contains(key) && !is_always_kept(key) &&
            !following.contains(std::string(key)))
            add_once(keys, key);
    }
    return keys;
}

}  // namespace

JobSet::JobSet(const std::vector<const Job*>& jobs, const RuleSet& rules) {
    std::map<std::string, std::vector<const Job*>> by_platform;
    for (const Job* job : jobs) {
        if (is_possible(*job, rules))
            by_platform[job->platform.str()].push_back(jobs_.emplace_back(job));
    }
    for (const auto& [platform, own] : by_platform) naming_keys_[platform] = naming_keys_of(own);
}

Strings JobSet::names_of(const Job& job) const {
    constexpr std::size_t kMostNames = 256;
    Strings names{job.platform.str()};
    const auto keys = naming_keys_.find(names[0]);
    if (keys == naming_keys_.end()) return names;
    for (const std::string& key : keys->second) {
        const Cells* cells = job.find(key);
        if (cells == nullptr) continue;
        Strings longer;
        for (const Cell& cell : *cells) {
            // A build without CUDA or MPI is the same build whether its job says so or not.
            const std::string part =
                is_one_of(cell.text, {"None", "nompi"}) ? "" : "\n" + key + " " + cell.text;
            for (const std::string& name : names) {
                if (longer.size() < kMostNames) longer.push_back(name + part);
            }
        }
        names = std::move(longer);
    }
    return names;
}

std::vector<const Job*> JobSet::missing_in(const Matrix& matrix) const {
    std::set<std::string> built;
    for (const PlatformMatrix& platform : matrix.platforms) {
        for (const Job& job : platform.jobs) {
            for (std::string& name : names_of(job)) built.insert(std::move(name));
        }
    }
    std::vector<const Job*> missing = jobs_;
    std::erase_if(missing, [&](const Job* job) { return built.contains(names_of(*job).at(0)); });
    return missing;
}

void JobSet::add_values(std::set<std::string>& values, const Job& job, const Strings& keys) const {
    const std::string name = join(names_of(job), "\n");
    values.insert(name);
    for (const auto& [key, cells] : job.values) {
        if (!keys.empty() && !contains(keys, key)) continue;
        for (const Cell& cell : cells)
            values.insert(fmt::format("{}\n\n{} {}", name, key, cell.text));
    }
}

std::size_t JobSet::distance_to(const Matrix& matrix, const Strings& keys) const {
    std::set<std::string> own;
    std::set<std::string> others;
    for (const Job* job : jobs_) add_values(own, *job, keys);
    for (const PlatformMatrix& platform : matrix.platforms) {
        for (const Job& job : platform.jobs) add_values(others, job, keys);
    }
    const auto shared = std::ranges::count_if(
        own, [&](const std::string& value) { return others.contains(value); });
    return own.size() + others.size() - 2 * shared;
}

}  // namespace varsolve
