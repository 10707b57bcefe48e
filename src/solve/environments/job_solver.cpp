#include "solve/environments/job_solver.hpp"

#include <set>

#include "index/url.hpp"
#include "smithy/packages/build_plan.hpp"

namespace varsolve {
namespace {

/// `needs` are its requirements, or none where the problem has them already.
void pack_own_record(const OutputPackage& package, const JobRequirements& needs,
                     RecordPacker& packer) {
    Strings specs[2];
    for (const JobRequirement& each : needs) {
        if (each.section == JobRequirement::Section::Run) specs[0].push_back(each.spec());
        if (each.list == JobRequirement::kRunConstraints) specs[1].push_back(each.spec());
    }
    const std::vector<std::string_view> depends(specs[0].begin(), specs[0].end());
    const std::vector<std::string_view> constrains(specs[1].begin(), specs[1].end());
    packer.add({.version_text = package.version,
                .build = package.build,
                .build_number = package.plan->number,
                .features = package.plan->features,
                .depends = depends,
                .constrains = constrains});
}

/// Whether `conda-forge::zlib` means no more than `zlib`, since that channel has all of its builds.
bool is_only_channel_of(const MatchSpec& spec, PackageIndex& index) {
    return std::ranges::all_of(index.package(spec.name()).records, [&](const Record& record) {
        const std::string& name = index.channels()[record.channel].name;
        return name == spec.channel() || name.ends_with("/" + spec.channel());
    });
}

/// Of a package that is asked for by name, rattler-build loads only the builds that some spec
/// admits. So a channel with no such build hides nothing.
void uncover_builds(PackageIndex& index, Problem& problem) {
    std::map<std::string, std::vector<const MatchSpec*>> asked;
    for (const std::string& text : problem.specs) {
        const MatchSpec* spec = index.spec(text);
        if (index.channels().size() > 1 &&
            std::ranges::count(problem.own, spec->name(), &Package::name) == 0)
            asked[spec->name()].push_back(spec);
    }
    for (const auto& entry : asked) {
        const auto has_match = [&](const Package& package) {
            return std::ranges::any_of(
                entry.second, [&](const MatchSpec* spec) { return !package.find(*spec).empty(); });
        };
        const Package& first = index.package(entry.first);
        std::shared_ptr<const Package> later = has_match(first) ? nullptr : first.hidden;
        while (later && !has_match(*later)) later = later->hidden;
        if (later) problem.own.push_back(std::move(later));
    }
}

/// For the same reason an own output hides nothing where the recipe asks for another build of it.
bool asks_for_published_build(const std::string& name, const Package& own, PackageIndex& index,
                              const Problem& problem) {
    bool is_published = false;
    for (const std::string& text : problem.specs) {
        const MatchSpec& spec = *index.spec(text);
        if (spec.name() != name) continue;
        if (!own.find(spec).empty()) return false;
        is_published = is_published || !index.package(name).find(spec).empty();
    }
    return is_published;
}

void note_unbuilt(const EnvironmentRequest& request, const Strings& considered, Finding& finding) {
    Strings missed = request.unbuilt;
    std::erase_if(missed, [&](const std::string& name) { return !contains(considered, name); });
    if (missed.empty() || finding.rule != kUnsolvable) return;
    finding.notes.push_back(fmt::format(
        "rattler-build tests {} before it builds {}; an output that is listed earlier is built "
        "earlier",
        request.package.name, join_and(missed)));
}

}  // namespace

const Installation* JobSolver::solve(const EnvironmentRequest& request) {
    const auto is_lost = [&](const std::string& name) {
        return (name != request.package.name && contains(lost_, name)) ||
               (request.excuses_unbuilt && contains(request.unbuilt, name));
    };
    if (std::ranges::any_of(request.requirements, is_lost, &JobRequirement::name)) return nullptr;
    PackageIndex* opened = index_for(request.platform);
    if (opened == nullptr) return nullptr;
    PackageIndex& index = *opened;
    const Machine machine(*job_.job, request.platform, setting_.inputs.environment, setting_.rules);
    Problem problem{.system = machine.packages};
    if (!state(request, index, problem)) return nullptr;

    // A problem has only the job's own packages that it meets, so that other jobs have the same
    // one.
    Strings names;
    for (const JobRequirement& each : request.requirements) names.push_back(each.name);
    add_own(request, index, names, problem);
    if (!request.package.plan->meta) uncover_builds(index, problem);
    while (true) {
        const std::string key = fmt::format("{}\n{}", fmt::ptr(&index), problem.key());
        const auto solve = [&] { return SharedSolves::Solved{problem, install(index, problem)}; };
        const Installation& answer = setting_.shared.solved.get(key, solve).answer;
        const std::size_t known = problem.own.size();
        add_own(request, index, answer.considered, problem);
        if (problem.own.size() > known) continue;
        if (answer.is_possible && answer.unreadable.empty()) return &answer;
        if (answer.is_possible) {
            report_unknown(
                request.package.span,
                fmt::format("the {} environment of {} is not checked: {}, which varsolve "
                            "cannot read",
                            request.name, request.package.name, answer.unreadable));
        } else if (std::ranges::none_of(answer.considered, is_lost)) {
            report_failure(request, index, problem, key, machine);
            note_unbuilt(request, answer.considered, result_.findings.back());
        }
        return nullptr;
    }
}

PackageIndex* JobSolver::index_for(const Platform& platform) {
    try {
        return &setting_.store.index(setting_.channels, platform.str(), setting_.priority);
    } catch (const Error& error) {
        // Other jobs may have other channels.
        if (!setting_.has_own_channels) throw;
        report_unknown(
            {}, fmt::format("not checked, since a channel is not to be had: {}", error.what()));
        return nullptr;
    }
}

bool JobSolver::state(const EnvironmentRequest& request, PackageIndex& index, Problem& problem) {
    for (const JobRequirement& each : request.requirements) {
        const std::string text = each.spec();
        const MatchSpec* spec = index.spec(text);
        if (spec == nullptr) {
            report_unknown(each.span,
                           fmt::format("varsolve cannot read the requirement `{}`: {}",
                                       shown_url(text), MatchSpec::parse(text).reason()));
            return false;
        }
        if (!spec->channel().empty() && !is_only_channel_of(*spec, index)) {
            report_unknown(
                each.span,
                fmt::format("varsolve does not take {} from a channel of its own", spec->name()));
            return false;
        }
        const bool is_constraint = each.section == JobRequirement::Section::Other;
        add_once(is_constraint ? problem.constraints : problem.specs, text);
    }
    return true;
}

void JobSolver::add_own(const EnvironmentRequest& request, PackageIndex& index, Strings names,
                        Problem& problem) {
    std::set<std::string> seen;
    for (const auto& package : problem.own) seen.insert(package->name);
    for (std::size_t next = 0; next < names.size(); ++next) {
        const auto found = built_.find(names[next]);
        if (found == built_.end() || !seen.insert(found->first).second) continue;
        RecordPacker packer;
        bool has_any = false;
        for (const OutputPackage* package : found->second) {
            if (package->subdir != "noarch" && request.platform != job_.job->platform) continue;
            // A conflict is then told by the recipe's lines, also where a dependency needs the
            // package.
            const bool is_stated = request.installs_package && package == &request.package;
            pack_own_record(*package, is_stated ? JobRequirements() : package->requirements,
                            packer);
            has_any = true;
            for (const JobRequirement& each : package->requirements) {
                if (each.section == JobRequirement::Section::Run) names.push_back(each.name);
            }
        }
        if (!has_any) continue;
        auto own = index.make_package(found->first, packer);
        if (request.package.plan->meta ||
            !asks_for_published_build(found->first, *own, index, problem))
            problem.own.push_back(std::move(own));
    }
}

void JobSolver::report_failure(const EnvironmentRequest& request, PackageIndex& index,
                               const Problem& problem, const std::string& key,
                               const Machine& machine) {
    if (std::ranges::none_of(index.channels(), &PackageIndex::Channel::has_subdir)) {
        Problem lenient = problem;
        lenient.gaps = Problem::Gaps::Names;
        if (is_installable(index, lenient)) {
            return report_unknown(
                {}, "not checked, since the channels have no index for " + request.platform.str());
        }
    }
    const Conflict& conflict =
        setting_.shared.conflicts.get(key, [&] { return explain_conflict(index, problem); });
    for (const JobRequirement& each : culprits_of(request, conflict)) {
        if (!each.key.empty()) add_once(result_.keys, each.key);
    }
    result_.status = ResolvedJob::Status::Fails;
    result_.findings.push_back(
        unsolvable_finding(request, conflict, index, machine, *job_.platform));
}

void JobSolver::add_built(const OutputPackage& package) {
    add_once(built_[package.name], &package);
}

const OutputPackage& JobSolver::built_as(const Record& record) const {
    const auto& builds = built_.at(record.package->name);
    return **std::ranges::find_if(builds, [&](const OutputPackage* package) {
        return package->version == record.version_text && package->build == record.build;
    });
}

void JobSolver::report(const Error& error) {
    Finding finding = error.finding();
    if (error.exit() != Exit::Failed) return report_unknown(finding.where, finding.message);
    finding.rule = kUnsolvable;
    finding.subject = finding.message;
    result_.status = ResolvedJob::Status::Fails;
    result_.findings.push_back(std::move(finding));
}

void JobSolver::report_unknown(Label where, const std::string& message) {
    result_.status = std::max(result_.status, ResolvedJob::Status::Unknown);
    result_.findings.push_back({.rule = std::string(kResolveUnknown),
                                .severity = Severity::Warning,
                                .message = message,
                                .where = std::move(where),
                                .subject = message});
}

}  // namespace varsolve
