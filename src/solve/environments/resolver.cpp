#include "solve/environments/resolver.hpp"

#include "base/in_order.hpp"
#include "feedstock/forge_config.hpp"
#include "index/conda_settings.hpp"

namespace varsolve {
namespace {

Priority priority_of(const YamlNode& settings) {
    const std::string text = to_lower(settings["channel_priority"].text);
    if (text == "flexible") return Priority::Flexible;
    return is_one_of(text, {"disabled", "false"}) ? Priority::Disabled : Priority::Strict;
}

/// As conda-smithy's build scripts read `test` of conda-forge.yml.
bool runs_tests(const YamlNode& settings, const JobPackages& job) {
    const Platform& platform = job.job->platform;
    if (job.builder == platform) return true;
    const std::string& which = settings["test"].text;
    if (settings["test_on_native_only"].truthy() || which == "native_and_emulated")
        return platform.os == "linux";
    return which != "native" && platform.os != "win";
}

/// Each cause once, with its platforms and its jobs.
std::vector<Finding> shared_causes(const std::vector<ResolvedJob>& jobs) {
    std::vector<Finding> findings;
    std::vector<Strings> names;
    std::map<std::string_view, std::size_t> places;
    for (const ResolvedJob& job : jobs) {
        for (const Finding& finding : job.findings) {
            const auto [place, is_new] = places.try_emplace(finding.message, findings.size());
            if (is_new) {
                findings.push_back(finding);
                names.emplace_back();
            }
            for (const Label& culprit : finding.culprits)
                findings[place->second].add_culprit(culprit);
            add_once(findings[place->second].platforms, job.platform);
            add_once(names[place->second], job.name);
        }
    }
    for (std::size_t i = 0; i < findings.size(); ++i) {
        findings[i].notes.push_back(
            fmt::format("in {}: {}", counted(names[i].size(), "job"), join_few(names[i])));
    }
    return findings;
}

}  // namespace

Resolver::Resolver(const Strings& places, ChannelOptions options, std::size_t threads)
    : named_(channel_sources(places)), store_(options), threads_(threads) {
    if (std::ranges::count(named_, ChannelSource::Kind::Apt, &ChannelSource::kind) ==
            std::ssize(named_) &&
        !named_.empty())
        throw bad_call(
            "environments are solved against conda channels, and only an apt index is named");
}

const ChannelSources& Resolver::channels_of(const JobPackages& job) {
    if (!named_.empty()) return named_;
    const Cells* cells = job.job->find("channel_sources");
    const std::string listed = cells != nullptr ? cells->front().text : "";
    return own_channels_.get(listed, [&] {
        Strings names;
        for (const std::string_view name : split(listed, ',')) names.emplace_back(trim(name));
        std::erase(names, "");
        if (names.empty()) names = configured_channels();
        std::erase(names, "nodefaults");
        if (!names.empty()) return channel_sources(names, false);
        throw bad_call("the jobs have no channel_sources, and conda's settings name no channel",
                       "name the channels with --channel");
    });
}

/// A fleet would else keep every answer. Calls that are under way keep the old ones.
std::shared_ptr<SharedSolves> Resolver::shared_solves() {
    constexpr std::size_t kKept = 5'000;
    const std::lock_guard lock(mutex_);
    if (!shared_ || shared_->solved.size() > kKept) shared_ = std::make_shared<SharedSolves>();
    return shared_;
}

Resolution Resolver::resolve_jobs(const Matrix& matrix, const RuleSet& rules,
                                  const std::vector<const Job*>& wanted) {
    const std::vector<JobPackages> jobs = plan_packages(matrix, wanted);
    if (!jobs.empty()) {
        const std::optional<Error>& failure = jobs.back().failure;
        if (failure && failure->exit() == Exit::BadCall) throw *failure;
    }
    const YamlNode& settings = *ForgeConfig::of(matrix.inputs.forge_config).root;
    const std::shared_ptr<SharedSolves> shared = shared_solves();
    Resolution resolution{std::vector<ResolvedJob>(jobs.size())};
    run_in_order(jobs.size(), threads_, [&](std::size_t index) -> Step {
        const JobPackages& job = jobs[index];
        const JobSetting setting{
            matrix.inputs,         rules,         store_, *shared, channels_of(job),
            priority_of(settings), named_.empty()};
        ResolvedJob& result = resolution.jobs[index];
        result = {.name = job.job->name,
                  .platform = job.job->platform.str(),
                  .is_tested = runs_tests(settings, job)};
        for (const ChannelSource& source : setting.channels) add_once(result.channels, source.name);
        resolve_job(setting, job, result);
        return [] {};
    });
    resolution.findings = shared_causes(resolution.jobs);
    append(resolution.findings, store_.downloads.warnings());
    for (Finding& finding : resolution.findings) finding.feedstock = matrix.inputs.root;
    return resolution;
}

Resolution Resolver::resolve(const Matrix& matrix, const RuleSet& rules,
                             const std::vector<Platform>& asked) {
    std::vector<const Job*> jobs;
    for (const PlatformMatrix& platform : matrix.platforms) {
        if (!asked.empty() && !contains(asked, platform.platform)) continue;
        for (const Job& job : platform.jobs) jobs.push_back(&job);
    }
    return resolve_jobs(matrix, rules, jobs);
}

std::vector<Finding> Resolver::findings(const Matrix& matrix, const RuleSet& rules,
                                        const std::vector<Platform>& asked) {
    std::vector<Finding> found = resolve(matrix, rules, asked).findings;
    // Lint has a rule of its own for these.
    std::erase_if(found,
                  [](const Finding& each) { return each.message.starts_with(kRecipeFails); });
    return found;
}

void Resolver::apply(Solution& solution, const Matrix& matrix, const RuleSet& rules) {
    std::vector<const Job*> jobs;
    for (const Job& job : solution.jobs) jobs.push_back(&job);
    Resolution resolution = resolve_jobs(matrix, rules, jobs);
    for (const ResolvedJob& job : resolution.jobs) {
        bool stays = job.status != ResolvedJob::Status::Fails;
        for (Lowered& lowered : solution.lowered) {
            if (lowered.job != job.name) continue;
            if (job.status == ResolvedJob::Status::Solves) lowered.available = true;
            if (!contains(job.keys, lowered.key)) continue;
            lowered.available = false;
            stays = true;
        }
        if (stays) continue;
        const auto found = std::ranges::find(solution.jobs, job.name, &Job::name);
        const Finding& cause = std::ranges::max(job.findings, {}, &Finding::severity);
        Pruned pruned{*found, std::string(kUnsolvable), cause.message, job.keys};
        std::erase_if(pruned.keys, [&](const std::string& key) { return !found->find(key); });
        prune_job(solution, found - solution.jobs.begin(), std::move(pruned), rules);
    }
    append(solution.findings, std::move(resolution.findings));
}

}  // namespace varsolve
