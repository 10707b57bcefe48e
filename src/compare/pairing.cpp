#include "compare/pairing.hpp"

#include <tuple>

namespace varsolve {
namespace {

/// The jobs of both sides that agree in something.
struct JobBucket {
    JobList before;
    JobList after;
};

template <class Identity>
auto buckets_by(const JobBucket& jobs, const Identity& identity) {
    std::map<decltype(identity(*jobs.before[0])), JobBucket> buckets;
    for (const Job* job : jobs.before) buckets[identity(*job)].before.push_back(job);
    for (const Job* job : jobs.after) buckets[identity(*job)].after.push_back(job);
    return buckets;
}

auto content_of(const Job& job) {
    std::map<std::string_view, Strings> values;
    for (const auto& [key, cells] : job.values) values[key] = texts(cells);
    return std::tuple(std::move(values), job.zip_keys, job.pin_run_as_build);
}

/// A job that lacks a key builds without the thing, as does one that has it as None.
Strings values_or_none(const Job& job, const std::string& key) {
    return job.find(key) != nullptr ? values_of(job, key) : Strings{"None"};
}

class Pairing {
public:
    Pairing(const JobSide& before, const JobSide& after, const NamingKeys& keys)
        : all_{before.jobs, after.jobs}, keys_(keys) {
        for (const std::string& key : keys.main) {
            if (before.has_key(key) && after.has_key(key)) shared_main_.push_back(key);
        }
    }

    std::vector<JobPair> run() {
        pair_equals([](const Job& job) { return job.name; });
        pair_equals(content_of);
        pair_by_rows();
        const JobBucket left = unpaired(all_);
        for (const Job* job : left.before) pairs_.push_back({job, nullptr});
        for (const Job* job : left.after) pairs_.push_back({nullptr, job});
        return std::move(pairs_);
    }

private:
    JobBucket unpaired(JobBucket jobs) const {
        const auto is_paired = [&](const Job* job) { return paired_.contains(job); };
        std::erase_if(jobs.before, is_paired);
        std::erase_if(jobs.after, is_paired);
        return jobs;
    }

    void add(const Job* before, const Job* after) {
        pairs_.push_back({before, after});
        paired_.insert({before, after});
    }

    template <class Identity>
    void pair_equals(const Identity& identity) {
        for (const auto& [shared, jobs] : buckets_by(unpaired(all_), identity)) {
            for (std::size_t i = 0; i < std::min(jobs.before.size(), jobs.after.size()); ++i)
                add(jobs.before[i], jobs.after[i]);
        }
    }

    /// The jobs that are paired already stay in their buckets: where a CUDA version had two jobs,
    /// one that goes and one that comes are not the same for being the last two left.
    void pair_by_rows() {
        const auto main_values = [&](const Job& job) {
            std::vector<Strings> row;
            for (const std::string& key : shared_main_) row.push_back(values_of(job, key));
            return row;
        };
        std::vector<JobBucket> open;
        for (auto& [row, jobs] : buckets_by(all_, main_values)) open.push_back(std::move(jobs));
        while (!open.empty()) {
            const JobBucket jobs = std::move(open.back());
            open.pop_back();
            const JobBucket left = unpaired(jobs);
            if (left.before.empty() || left.after.empty()) continue;
            if (jobs.before.size() == 1 && jobs.after.size() == 1) {
                add(jobs.before[0], jobs.after[0]);
            } else {
                append(open, best_split(jobs));
            }
        }
    }

    /// Splits by the key that leaves most buckets with jobs of both sides; nothing if none does.
    std::vector<JobBucket> best_split(const JobBucket& jobs) const {
        std::vector<JobBucket> best;
        for (const std::string& key : keys_.all) {
            auto buckets =
                buckets_by(jobs, [&](const Job& job) { return values_or_none(job, key); });
            if (buckets.size() == 1) continue;
            std::vector<JobBucket> split;
            for (auto& [values, bucket] : buckets) {
                if (!bucket.before.empty() && !bucket.after.empty())
                    split.push_back(std::move(bucket));
            }
            if (split.size() > best.size()) best = std::move(split);
        }
        return best;
    }

    const JobBucket all_;
    const NamingKeys& keys_;
    Strings shared_main_;
    std::set<const Job*> paired_;
    std::vector<JobPair> pairs_;
};

}  // namespace

std::vector<JobPair> pair_jobs(const JobSide& before, const JobSide& after,
                               const NamingKeys& keys) {
    return Pairing(before, after, keys).run();
}

}  // namespace varsolve
