#include "solve/pin_check.hpp"

#include <map>
#include <utility>

#include "solve/host_needs.hpp"

namespace varsolve {
namespace {

constexpr std::string_view kChannelConflict = "channel-conflict";

/// Asks the channels about the builds of one feedstock, and gathers what they say.
class ChannelLints {
public:
    ChannelLints(Channels& channels, std::string feedstock)
        : channels_(channels), feedstock_(std::move(feedstock)) {}

    /// Null if the needs can be met, and if the channels cannot tell.
    const Obstacle* check(const HostNeeds& needs, const Platform& platform) {
        Feasibility* conda = index_for(needs, platform);
        if (conda == nullptr) return nullptr;
        std::vector<const HostSpec*> asked;
        Strings specs;
        for (const HostSpec& host : needs.specs) {
            const std::string& name = host.spec.name();
            if (conda->index().package(name).records.empty()) {
                if (host.pinned) add_once(unknown_[platform.str()], name);
            } else if (host.pinned || (needs.cuda && conda->depends_on_cuda(name))) {
                asked.push_back(&host);
                add_once(specs, host.spec.str());
            }
        }

        Target target = needs.target();
        const Obstacle* obstacle = conda->obstacle(specs, target);
        if (obstacle != nullptr && obstacle->takes_glibc && !obstacle->specs.empty() &&
            needs.image_glibc) {
            target.glibc = needs.image_glibc;
            const Obstacle* on_target = std::exchange(obstacle, conda->obstacle(specs, target));
            if (obstacle == nullptr) {
                Finding raised{"channel-raises-glibc", Severity::Note};
                raised.notes.push_back(fmt::format(
                    "the job builds, since its image has glibc {}, but its packages will "
                    "not install on {}",
                    *target.glibc, needs.glibc->version));
                report_obstacle(*on_target, needs, std::move(raised), platform);
            }
        }
        if (obstacle != nullptr) {
            report_obstacle(*obstacle, needs,
                            obstacle->is_gap ? Finding{"channel-gap", Severity::Warning}
                                             : Finding{std::string(kChannelConflict)},
                            platform);
            return obstacle;
        }
        for (const HostSpec* host : asked) {
            if (const auto dropped = conda->dropped_cuda(host->spec, target)) {
                report_dropped(*dropped, *host, *needs.cuda, platform);
            }
        }
        return nullptr;
    }

    /// Whether the spec by itself installs for these needs; none if the channels cannot tell.
    std::optional<bool> has(const MatchSpec& spec, const HostNeeds& needs,
                            const Platform& platform) {
        Feasibility* conda = index_for(needs, platform);
        if (conda == nullptr || conda->index().package(spec.name()).records.empty())
            return std::nullopt;
        Target target = needs.target();
        if (needs.image_glibc) target.glibc = needs.image_glibc;
        return conda->installs({spec.str()}, target);
    }

    /// Each once, with its platforms and feedstock.
    std::vector<Finding> take_findings() {
        for (auto& [platform, lacking] : unknown_) {
            std::ranges::sort(lacking);
            const std::string what =
                lacking.empty() ? "conda packages for this platform" : join_and(lacking);
            report(
                {"channel-unknown", Severity::Note, "not checked, since the channels lack " + what},
                platform);
        }
        for (const Finding& warning : channels_.warnings())
            findings_.emplace_back(warning).feedstock = feedstock_;
        return std::move(findings_);
    }

private:
    /// Null, and noted as unknown, if the channels lack the platform or the CUDA.
    Feasibility* index_for(const HostNeeds& needs, const Platform& platform) {
        Feasibility& conda = channels_.conda(platform);
        if (!conda.index().covers_platform()) {
            unknown_.try_emplace(platform.str());
            return nullptr;
        }
        if (needs.cuda && conda.lacks_cuda(needs.cuda->version)) {
            add_once(unknown_[platform.str()], "CUDA " + needs.cuda->version.str());
            return nullptr;
        }
        return &conda;
    }

    void report_obstacle(const Obstacle& obstacle, const HostNeeds& needs, Finding finding,
                         const Platform& platform) {
        finding.message = obstacle.message;
        finding.notes.insert(finding.notes.begin(), obstacle.reasons.begin(),
                             obstacle.reasons.end());
        for (const HostSpec& host : needs.specs) {
            if (!contains(obstacle.specs, host.spec.str())) continue;
            finding.culprits.push_back(host.where);
            finding.subject += host.spec.name() + " ";
            if (host.lowered)
                finding.notes.push_back(fmt::format("{} is a lowered pin", host.spec));
        }
        const auto blame = [&](const Fact& fact) {
            if (fact.cell.span.file != nullptr) finding.culprits.emplace_back(fact.cell.span);
        };
        if (obstacle.takes_glibc) {
            blame(*needs.glibc);
            finding.notes.push_back(fmt::format("the job's glibc is {}, from {} {}",
                                                needs.glibc->version, needs.glibc->key,
                                                needs.glibc->cell.text));
        }
        if (obstacle.takes_cuda) {
            blame(*needs.cuda);
            finding.subject += "with CUDA " + needs.cuda->version.str();
        }
        if (!finding.culprits.empty()) finding.where = finding.culprits.front();
        report(std::move(finding), platform.str());
    }

    void report_dropped(const DroppedCuda& dropped, const HostSpec& host, const Fact& cuda,
                        const Platform& platform) {
        Finding finding{
            "newest-build-drops-cuda", Severity::Warning,
            fmt::format(
                "{} {} installs with CUDA {} only through its older build {}: build {} dropped "
                "that CUDA",
                host.spec.name(), dropped.version, cuda.version, dropped.working_build,
                dropped.newest_build),
            host.where};
        finding.subject = fmt::format("{} with CUDA {}", host.spec.name(), cuda.version);
        finding.culprits = {host.where};
        finding.notes.emplace_back(
            "the job works today, but it misses the rebuild's fixes and is likely to break "
            "when the pin next moves");
        report(std::move(finding), platform.str());
    }

    void report(Finding finding, const std::string& platform) {
        finding.feedstock = feedstock_;
        finding.platforms = {platform};
        // Outputs that share a fault share its finding.
        const auto known = std::ranges::find_if(findings_, [&](const Finding& other) {
            return other.rule == finding.rule && other.message == finding.message;
        });
        if (known == findings_.end()) return findings_.push_back(std::move(finding));
        add_once(known->platforms, platform);
        for (const Label& culprit : finding.culprits) known->add_culprit(culprit);
    }

    Channels& channels_;
    std::string feedstock_;
    std::vector<Finding> findings_;
    /// Platform -> what the channels lack there; nothing if that is the platform itself.
    std::map<std::string, Strings> unknown_;
};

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

}  // namespace

std::vector<Finding> PinCheck::findings(const Matrix& matrix, const RuleSet& rules,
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
    return lints.take_findings();
}

void PinCheck::apply(Solution& solution, const Matrix& matrix, const RuleSet& rules) {
    const std::lock_guard lock(mutex_);
    ChannelLints lints(channels_, matrix.inputs.root);
    for (std::ptrdiff_t next = 0; next < std::ssize(solution.jobs);) {
        const Job& job = solution.jobs[next];
        const PlatformMatrix& platform = *matrix.find(job.platform.str());
        auto pruned = check_solved_job(job, solution.builds[next], lowered_in(solution, job),
                                       platform, rules, lints);
        if (!pruned) {
            ++next;
            continue;
        }
        prune_job(solution, next, std::move(*pruned), rules);
    }
    append(solution.findings, lints.take_findings());
}

}  // namespace varsolve
