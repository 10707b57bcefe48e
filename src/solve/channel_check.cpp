#include "solve/channel_check.hpp"

#include "solve/channel_lints.hpp"

namespace varsolve {
namespace {

std::vector<Lowered*> lowered_in(Solution& solution, const Job& job) {
    std::vector<Lowered*> found;
    for (Lowered& lowered : solution.lowered) {
        if (lowered.job == job.name && lowered.platform == job.platform) found.push_back(&lowered);
    }
    return found;
}

/// The lowered pin on the package that the build requires under that key.
std::optional<MatchSpec> lowered_spec(const Lowered& lowered, const Build& build) {
    const auto found = std::ranges::find(build.requirements, lowered.key, &Requirement::key);
    if (found == build.requirements.end()) return std::nullopt;
    return MatchSpec::parse(fmt::format("{} {}.*", found->name, lowered.to));
}

Pruned pruned_by(const Obstacle& obstacle, const Job& job, const HostNeeds& needs) {
    Strings sentences = obstacle.reasons;
    sentences.insert(sentences.begin(), obstacle.message);
    Pruned pruned{job, std::string(kChannelConflict), join(sentences, "; ")};
    if (obstacle.takes_glibc) pruned.keys.push_back(needs.glibc->key);
    if (obstacle.takes_cuda) pruned.keys.push_back(needs.cuda->key);
    for (const std::string& spec : obstacle.specs) {
        pruned.keys.push_back(key_of_package(first_word(spec)));
    }
    std::erase_if(pruned.keys, [&](const std::string& key) { return job.find(key) == nullptr; });
    return pruned;
}

/// Why the job must go; none if it stays.
std::optional<Pruned> check_solved_job(const Job& job, const std::vector<const Build*>& builds,
                                       const std::vector<Lowered*>& lowered,
                                       const PlatformMatrix& platform, const RuleSet& rules,
                                       ChannelLints& lints) {
    const std::vector<const Lowered*> changes(lowered.begin(), lowered.end());
    std::optional<Pruned> pruned;
    for (const Build* build : builds) {
        const HostNeeds needs = host_needs(job, *build, platform, rules, changes);
        for (Lowered* change : lowered) {
            const auto spec = lowered_spec(*change, *build);
            if (spec && change->available.value_or(true)) {
                change->available = lints.has(*spec, needs, job.platform);
            }
        }
        const Obstacle* obstacle = lints.check(needs, job.platform);
        if (obstacle == nullptr || obstacle->is_gap || pruned) continue;
        const auto is_lowered_cause = [&](const HostSpec& host) {
            return host.lowered && contains(obstacle->specs, host.spec.str());
        };
        if (std::ranges::none_of(needs.specs, is_lowered_cause))
            pruned = pruned_by(*obstacle, job, needs);
    }
    return pruned;
}

/// Notes the job's CUDA as lost if it was the last job to have it.
void note_loss(Solution& solution, const Job& gone, const RuleSet& rules) {
    const auto cuda = cuda_of(gone, rules);
    if (!cuda) return;
    const auto has_it = [&](const Job& job) {
        const Cells* values = job.find(cuda->key);
        return job.platform == gone.platform && values && find_cell(*values, cuda->cell.text);
    };
    if (std::ranges::none_of(solution.jobs, has_it)) {
        solution.lost.push_back({gone.platform, cuda->key, cuda->cell});
    }
}

}  // namespace

std::vector<Finding> ChannelCheck::findings(const Matrix& matrix, const RuleSet& rules,
                                            const std::vector<Platform>& asked) {
    const std::lock_guard lock(mutex_);
    ChannelLints lints(channels_, matrix.inputs.root);
    for (const PlatformMatrix& platform : matrix.platforms) {
        if (platform.failure || (!asked.empty() && !contains(asked, platform.platform))) continue;
        for (const Job& job : platform.jobs) {
            for (const Build* build : platform.builds_of(job)) {
                lints.check(host_needs(job, *build, platform, rules, {}), job.platform);
            }
        }
    }
    return lints.findings();
}

void ChannelCheck::apply(Solution& solution, const Matrix& matrix, const RuleSet& rules) {
    const std::lock_guard lock(mutex_);
    ChannelLints lints(channels_, matrix.inputs.root);
    for (std::ptrdiff_t next = 0; next < std::ssize(solution.jobs);) {
        const Job& job = solution.jobs[next];
        const PlatformMatrix& platform =
            *std::ranges::find(matrix.platforms, job.platform, &PlatformMatrix::platform);
        auto pruned = check_solved_job(job, solution.builds[next], lowered_in(solution, job),
                                       platform, rules, lints);
        if (!pruned) {
            ++next;
            continue;
        }
        std::erase_if(solution.lowered, [&](const Lowered& each) { return each.job == job.name; });
        solution.jobs.erase(solution.jobs.begin() + next);
        solution.builds.erase(solution.builds.begin() + next);
        note_loss(solution, pruned->job, rules);
        solution.pruned.push_back(std::move(*pruned));
    }
    for (Finding& finding : lints.findings()) solution.findings.push_back(std::move(finding));
}

}  // namespace varsolve
