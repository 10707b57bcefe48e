#include <deque>
#include <utility>

#include "solve/environments/job_solver.hpp"
#include "solve/environments/requirements.hpp"

namespace varsolve {
namespace {

/// The steps of conda-build's build and test, and of rattler-build's run_build and run_test, that
/// solve something.
class JobBuild {
public:
    JobBuild(const JobSetting& setting, const JobPackages& job, ResolvedJob& result)
        : setting_(setting), job_(job), result_(result), solver_(setting, job, result) {
        for (const OutputPackage& package : job.packages)
            outputs_.push_back({package, package.identity()});
    }

    void run() {
        if (setting_.inputs.is_recipe_yaml()) build_as_listed();
        for (Output& output : outputs_) build(output);
        // Outputs that pin each other in a circle know all build strings only now.
        for (Output* output : order_) pin_siblings(output->package);
        for (Output* output : order_) test(*output);
        for (const Output& output : outputs_) result_.packages.push_back(resolved(output));
    }

private:
    using Section = JobRequirement::Section;

    struct Output {
        OutputPackage package;
        /// As an exact pin on it names it.
        std::string identity;
        bool is_started = false;
        bool is_built = false;
        bool is_tested = false;
        const Installation* build = nullptr;
        const Installation* host = nullptr;
        JobRequirements from_build;
        JobRequirements from_host;
    };

    static JobRequirements in_section(const OutputPackage& package, Section section) {
        JobRequirements found;
        std::ranges::copy_if(package.requirements, std::back_inserter(found),
                             [&](const JobRequirement& each) { return each.section == section; });
        return found;
    }

    /// The names of the outputs whose turn has not come.
    Strings unstarted() const {
        Strings names;
        for (const Output& output : outputs_) {
            if (!output.is_started) add_once(names, output.package.name);
        }
        return names;
    }

    bool waits(const Output& output, bool (*counts)(const JobRequirement&)) const {
        const Strings later = unstarted();
        return std::ranges::any_of(output.package.requirements, [&](const JobRequirement& each) {
            return counts(each) && each.name != output.package.name && contains(later, each.name);
        });
    }

    /// rattler-build goes through the list again and again, and takes each output whose turn it is.
    /// It tests one as soon as the outputs that it names are built.
    void build_as_listed() {
        const auto holds_up_build = [](const JobRequirement& each) {
            return each.section == Section::Build || each.section == Section::Host ||
                   (each.section == Section::Run && each.pin && each.pin->is_subpackage);
        };
        const auto holds_up_test = [](const JobRequirement& each) {
            return each.section == Section::Run || each.section == Section::Test;
        };
        for (bool goes_on = true; std::exchange(goes_on, false);) {
            for (Output& output : outputs_) {
                if (output.is_started || waits(output, holds_up_build)) continue;
                goes_on = true;
                build(output);
                for (Output* built : order_) {
                    if (!built->is_tested && !waits(*built, holds_up_test)) test(*built);
                }
            }
        }
    }

    /// What it needs at run time may be built later, if that needs it first.
    void build_needed(const Output& output, bool at_run_time) {
        for (const JobRequirement& each : output.package.requirements) {
            const bool builds_with =
                each.section == Section::Build || each.section == Section::Host;
            if (at_run_time ? each.section != Section::Run : !builds_with) continue;
            for (Output& other : outputs_) {
                if (other.package.name == each.name && each.name != output.package.name &&
                    !(at_run_time && builds_on_unfinished(other)))
                    build(other);
            }
        }
    }

    bool builds_on_unfinished(const Output& output) const {
        return std::ranges::any_of(outputs_, [&](const Output& other) {
            return other.is_started && !other.is_built &&
                   (output.package.find(Section::Host, other.package.name) != nullptr ||
                    output.package.find(Section::Build, other.package.name) != nullptr);
        });
    }

    void build(Output& output) {
        if (std::exchange(output.is_started, true)) return;
        build_needed(output, false);
        output.is_built = stage(output) && solve_build_and_host(output) && finalize(output);
        if (!output.is_built) return solver_.add_lost(output.package);
        solver_.add_built(output.package);
        if (output.package.plan->meta) build_needed(output, true);
        pin_siblings(output.package);
        order_.push_back(&output);
    }

    bool stage(Output& output) {
        const BuildPlan& plan = *output.package.plan;
        if (!plan.staging) return true;
        Output staging{*plan.staging};
        if (!solve_build_and_host(staging) || !check_top_level(staging.package)) return false;
        // It is built once, with the kinds of exports that its first heir takes.
        const bool is_noarch =
            noarch_stagings_.try_emplace(staging.package.name, output.package.subdir == "noarch")
                .first->second;
        if (!plan.inherits_exports) return true;
        for (JobRequirements* exported : {&staging.from_build, &staging.from_host}) {
            std::erase_if(*exported, [&](const JobRequirement& each) {
                return ignores(output.package, each) || each.list.ends_with("_constrains") ||
                       !takes_exports_from(output.package, std::string(first_word(each.exporter)));
            });
        }
        apply_exports(output.package, staging.from_build, staging.from_host, is_noarch);
        return true;
    }

    /// conda-build's create_build_envs. False if the top level's run and test requirements fail.
    bool check_top_level(const OutputPackage& top) {
        JobRequirements needs = in_section(top, Section::Run);
        append(needs, in_section(top, Section::Test));
        if (!top.plan->meta || !result_.is_tested || needs.empty()) return true;
        EnvironmentRequest request{"test", top, job_.job->platform, std::move(needs)};
        for (const Output& output : outputs_) add_once(request.unbuilt, output.package.name);
        request.excuses_unbuilt = true;
        const std::size_t known = result_.findings.size();
        solver_.solve(request);
        return result_.findings.size() == known;
    }

    bool solve_build_and_host(Output& output) {
        OutputPackage& package = output.package;
        const BuildPlan& plan = *package.plan;
        if (!pin(output, Section::Build)) return false;
        const JobRequirements build = in_section(package, Section::Build);
        if (plan.meta || !plan.merges_build_and_host) {
            output.build = solver_.solve({"build", package, job_.builder, build});
            if (output.build == nullptr ||
                !collect(package, build, *output.build, output.from_build))
                return false;
        }
        if (plan.merges_build_and_host && !plan.has_host) {
            output.host = output.build;
            output.from_host = output.from_build;
            return true;
        }

        if (!pin(output, Section::Host)) return false;
        JobRequirements direct = in_section(package, Section::Host);
        for (JobRequirement each : output.from_build) {
            if (each.list != "strong" || (!plan.has_host && package.subdir == "noarch")) continue;
            each.section = Section::Host;
            each.list = {};
            package.requirements.push_back(std::move(each));
        }
        JobRequirements host = in_section(package, Section::Host);
        // conda-build counts what build exports to host as the recipe's own.
        if (plan.meta && plan.has_host) direct = host;
        if (plan.merges_build_and_host) append(host, build);
        output.host = solver_.solve({"host", package, job_.job->platform, std::move(host)});
        return output.host != nullptr && collect(package, direct, *output.host, output.from_host);
    }

    /// The run exports of the packages that are asked for by name.
    bool collect(const OutputPackage& package, const JobRequirements& direct,
                 const Installation& installed, JobRequirements& exported) {
        Strings seen;
        for (const JobRequirement& asked : direct) {
            const Record* record = installed.find(to_lower(asked.name));
            if (record == nullptr || contains(seen, asked.name) ||
                !takes_exports_from(package, record->package->name))
                continue;
            seen.push_back(asked.name);
            // conda-build leaves the recipe's own outputs out of the solve that it takes exports
            // from.
            if (record->source == nullptr && package.plan->meta) continue;
            try {
                add_exports(exported, package, asked, *record, exports_of(*record));
            } catch (const Error& error) {
                solver_.report(
                    unsupported(asked.span, fmt::format("the run exports of {} are not known: {}",
                                                        record->str(), error.what())));
                return false;
            }
        }
        return true;
    }

    RunExports exports_of(const Record& record) {
        if (record.source != nullptr) return setting_.store.run_exports.of(record);
        const OutputPackage& own = solver_.built_as(record);
        RunExports exports;
        for (const JobRequirement& each : own.requirements) {
            if (contains(JobRequirement::kExportKinds, each.list))
                exports[std::string(each.list)].push_back(each.spec());
        }
        return exports;
    }

    /// Gives each exact pin_subpackage the build string that its output has by now.
    void pin_siblings(OutputPackage& package) const {
        for (JobRequirement& each : package.requirements) {
            if (each.pinned_package.empty() || !package.plan->meta) continue;
            const auto pinned = std::ranges::find(outputs_, each.pinned_package, &Output::identity);
            if (pinned != outputs_.end())
                each.constraint = pinned->package.version + " " + pinned->package.build;
        }
    }

    /// Works out the pins of a section against what is installed so far.
    bool pin(Output& output, Section section) {
        const BuildPlan& plan = *output.package.plan;
        pin_siblings(output.package);
        try {
            for (JobRequirement& each : output.package.requirements) {
                if (each.section != section || each.open.empty()) continue;
                if (!each.pin) {
                    // Only the python that runs conda-build is open in these two.
                    if (section != Section::Build && section != Section::Host) continue;
                    throw unsupported(each.span, each.open);
                }
                if (each.pin->is_reworked || (each.pin->is_subpackage && each.constraint.empty()))
                    throw unsupported(each.span, fmt::format("the pin of {} is not known: {}",
                                                             each.name, each.open));
                if (each.pin->is_subpackage) continue;
                const Record* installed = output.host ? output.host->find(each.name) : nullptr;
                if (installed == nullptr && output.build != nullptr &&
                    (!plan.meta || !plan.has_host))
                    installed = output.build->find(each.name);
                pin_to_installed(each, installed, plan);
            }
        } catch (const Error& error) {
            solver_.report(error);
            return false;
        }
        return true;
    }

    bool finalize(Output& output) {
        for (const Section section : {Section::Run, Section::Test, Section::Other}) {
            if (!pin(output, section)) return false;
        }
        apply_exports(output.package, output.from_build, output.from_host,
                      output.package.subdir == "noarch");
        const bool has_host = output.package.plan->has_host || !output.host->records.empty();
        try {
            finalize_meta_package(output.package, has_host ? *output.host : *output.build);
        } catch (const Error& error) {
            solver_.report(error);
            return false;
        }
        return true;
    }

    void test(Output& output) {
        if (std::exchange(output.is_tested, true) || !result_.is_tested) return;
        if (!solve_tests(output.package)) solver_.add_lost(output.package);
    }

    /// False if the package cannot be installed by itself.
    bool solve_tests(const OutputPackage& package) {
        Strings later = unstarted();
        for (const Output* built : order_) std::erase(later, built->package.name);
        // The package comes first, so that a conflict is told by its requirements where it can be.
        const std::string exact = fmt::format("=={} {}", package.version, package.build);
        JobRequirements run{{.name = package.name, .constraint = exact, .span = package.span}};
        std::map<std::size_t, JobRequirements> tests;
        std::map<std::size_t, JobRequirements> tools;
        for (const JobRequirement& each : package.requirements) {
            if (each.section == Section::Run || each.list == JobRequirement::kRunConstraints)
                run.push_back(each);
            if (each.section == Section::Test)
                (each.list == "build" ? tools : tests)[each.test].push_back(each);
        }
        if (solver_.solve({"run", package, job_.job->platform, run, true, later}) == nullptr)
            return false;
        for (auto& [number, more] : tests) {
            more.insert(more.begin(), run.begin(), run.end());
            solver_.solve({"test", package, job_.job->platform, std::move(more), true, later});
        }
        for (auto& [number, specs] : tools)
            solver_.solve({"test", package, job_.builder, std::move(specs)});
        return true;
    }

    static ResolvedPackage resolved(const Output& output) {
        const OutputPackage& package = output.package;
        ResolvedPackage result{package.name,  package.version, package.subdir,
                               package.build, package.open,    output.is_built};
        for (const JobRequirement& each : package.requirements) {
            if (!contains(JobRequirement::kExportKinds, each.list))
                add_once(result.requirements[list_of(each)], each.spec());
        }
        for (const auto& [name, installed] :
             {std::pair("build", output.build), {"host", output.host}}) {
            if (installed == nullptr) continue;
            Strings& listed = result.installed[name];
            for (const Record* record : installed->records) listed.push_back(record->str());
        }
        return result;
    }

    const JobSetting& setting_;
    const JobPackages& job_;
    ResolvedJob& result_;
    JobSolver solver_;
    std::deque<Output> outputs_;
    /// Those that are built, each after what it needs.
    std::vector<Output*> order_;
    std::map<std::string, bool> noarch_stagings_;
};

}  // namespace

void resolve_job(const JobSetting& setting, const JobPackages& job, ResolvedJob& result) {
    if (job.failure) {
        Error error = *job.failure;
        if (error.exit() == Exit::Failed) error.finding().message.insert(0, kRecipeFails);
        return JobSolver(setting, job, result).report(error);
    }
    JobBuild(setting, job, result).run();
}

}  // namespace varsolve
