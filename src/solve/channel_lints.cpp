#include "solve/channel_lints.hpp"

#include <utility>

namespace varsolve {

Feasibility* ChannelLints::index_for(const HostNeeds& needs, const Platform& platform) {
    Feasibility& conda = channels_.conda(platform);
    if (!conda.index().covers_platform()) {
        unknown_.try_emplace(platform.str());
        return nullptr;
    }
    if (needs.cuda && conda.lacks_cuda(needs.cuda->version)) {
        note_unknown("CUDA " + needs.cuda->version.str(), platform);
        return nullptr;
    }
    return &conda;
}

const Obstacle* ChannelLints::check(const HostNeeds& needs, const Platform& platform) {
    Feasibility* conda = index_for(needs, platform);
    if (conda == nullptr) return nullptr;
    std::vector<const HostSpec*> asked;
    Strings specs;
    for (const HostSpec& host : needs.specs) {
        const std::string& name = host.spec.name();
        if (conda->index().package(name).records.empty()) {
            if (host.pinned) note_unknown(name, platform);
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
            raised.notes.push_back(
                fmt::format("the job builds, since its image has glibc {}, but its packages will "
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

std::optional<bool> ChannelLints::has(const MatchSpec& spec, const HostNeeds& needs,
                                      const Platform& platform) {
    Feasibility* conda = index_for(needs, platform);
    if (conda == nullptr || conda->index().package(spec.name()).records.empty())
        return std::nullopt;
    Target target = needs.target();
    if (needs.image_glibc) target.glibc = needs.image_glibc;
    return conda->installs({spec.str()}, target);
}

void ChannelLints::report_obstacle(const Obstacle& obstacle, const HostNeeds& needs,
                                   Finding finding, const Platform& platform) {
    finding.message = obstacle.message;
    finding.notes.insert(finding.notes.begin(), obstacle.reasons.begin(), obstacle.reasons.end());
    for (const HostSpec& host : needs.specs) {
        if (!contains(obstacle.specs, host.spec.str())) continue;
        finding.culprits.push_back(host.where);
        finding.subject += host.spec.name() + " ";
        if (host.lowered) finding.notes.push_back(fmt::format("{} is a lowered pin", host.spec));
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
    report(std::move(finding), platform);
}

void ChannelLints::report_dropped(const DroppedCuda& dropped, const HostSpec& host,
                                  const Fact& cuda, const Platform& platform) {
    Finding finding{
        "newest-build-drops-cuda", Severity::Warning,
        fmt::format("{} {} installs with CUDA {} only through its older build {}: build {} dropped "
                    "that CUDA",
                    host.spec.name(), dropped.version, cuda.version, dropped.working_build,
                    dropped.newest_build),
        host.where};
    finding.subject = fmt::format("{} with CUDA {}", host.spec.name(), cuda.version);
    finding.culprits = {host.where};
    finding.notes.emplace_back(
        "the job works today, but it misses the rebuild's fixes and is likely to break when the "
        "pin next moves");
    report(std::move(finding), platform);
}

void ChannelLints::report(Finding finding, const Platform& platform) {
    finding.feedstock = feedstock_;
    finding.platforms = {platform.str()};
    // Outputs that share a fault share its finding.
    const auto known = std::ranges::find_if(findings_, [&](const Finding& other) {
        return other.rule == finding.rule && other.message == finding.message;
    });
    if (known == findings_.end()) return findings_.push_back(std::move(finding));
    add_once(known->platforms, platform.str());
    for (const Label& culprit : finding.culprits) known->add_culprit(culprit);
}

void ChannelLints::note_unknown(const std::string& what, const Platform& platform) {
    add_once(unknown_[platform.str()], what);
}

std::vector<Finding> ChannelLints::findings() const {
    std::vector<Finding> all = findings_;
    for (auto [platform, lacking] : unknown_) {
        std::ranges::sort(lacking);
        merge_finding(all, {.rule = "channel-unknown",
                            .severity = Severity::Note,
                            .message = "not checked, since the channels lack " +
                                       (lacking.empty() ? "conda packages for this platform"
                                                        : join_and(lacking)),
                            .feedstock = feedstock_,
                            .platforms = {platform}});
    }
    for (Finding warning : channels_.warnings()) {
        warning.feedstock = feedstock_;
        all.push_back(std::move(warning));
    }
    return all;
}

}  // namespace varsolve
