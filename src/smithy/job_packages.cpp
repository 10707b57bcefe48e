#include "smithy/job_packages.hpp"

#include "base/work_meter.hpp"
#include "smithy/meta/document.hpp"
#include "smithy/packages/readers.hpp"
#include "smithy/unknown_values.hpp"

namespace varsolve {
namespace {

/// Outside a feedstock rattler-build gets a file of -m itself, and reads a bare number as one.
Cell as_rattler_build_reads(Cell cell, const Inputs& inputs) {
    const Span& span = cell.span;
    if (!inputs.is_bare() || span.file == nullptr || span.column < 2 ||
        span.file->name() == "conda_build_config.yaml" || !parse_integer(cell.text))
        return cell;
    if (!has_text("\"'", span.file->line(span.line).substr(span.column - 2, 1)))
        cell.type = Cell::Type::Integer;
    return cell;
}

/// The build tool also finds the config beside the recipe, where the job file has the last word.
void add_own_keys(VariantSpec& spec, const PlatformMatrix& platform) {
    for (const Stage& stage : platform.stages) {
        if (stage.kind != Stage::Kind::Local) continue;
        for (const EntryPtr& entry : stage.file->entries) {
            if (entry->key == "target_platform" || entry->values.empty() ||
                entry->values[0].type == Cell::Type::Structure)
                continue;
            if (entry->values.size() == 1 || stage.spec.group_of(entry->key) == nullptr) {
                spec.set(entry);
            } else {
                spec.set(
                    std::make_shared<Entry>(Entry{entry->key, entry->span, {entry->values[0]}}));
            }
        }
    }
}

VariantSpace space_of_job(const Inputs& inputs, const PlatformMatrix& platform, const Job& job,
                          const Platform& builder) {
    const bool v1 = inputs.is_recipe_yaml();
    VariantSpec spec;
    const auto set = [&](const std::string& key, Cells cells) {
        const Entry* whole = platform.space->spec().find(key);
        spec.set(std::make_shared<Entry>(
            Entry{key, whole != nullptr ? whole->span : Span{}, std::move(cells)}));
    };
    const auto add_pins = [&](const PinRunAsBuild& packages) {
        for (const auto& [package, pins] : packages) spec.pin_run_as_build.set(package, pins);
    };
    if (v1) {
        set("target_platform", {{platform.platform.str()}});
        set("build_platform", {{builder.str()}});
    } else {
        spec.lay_over(default_config(platform.platform));
        add_pins(default_config(platform.platform)->pin_run_as_build);
    }
    add_own_keys(spec, platform);
    for (auto [key, cells] : job.values) {
        // Only a rerender lends conda-build's defaults to recipe.yaml.
        if (v1 && inputs.is_bare() && cells[0].span.file == nullptr) continue;
        if (v1) {
            for (Cell& cell : cells) cell = as_rattler_build_reads(std::move(cell), inputs);
        }
        set(key, std::move(cells));
    }
    for (const Strings& keys : job.zip_keys) {
        ZipGroup group;
        for (const std::string& key : keys) {
            if (spec.find(key) != nullptr) group.keys.push_back({key});
        }
        if (group.keys.size() > 1) spec.zip_groups.push_back(std::move(group));
    }
    add_pins(job.pin_run_as_build);
    return VariantSpace(std::move(spec));
}

/// What the jobs of one platform share of a meta.yaml.
struct MetaOfPlatform {
    std::optional<MetaDocument> first;
    RecentDocuments recent;
};

void read_job(const Inputs& inputs, bool plans_builds, MetaOfPlatform& meta, JobPackages& result) {
    const Platform& builder = result.builder;
    const PlatformMatrix& platform = *result.platform;
    const VariantSpace space = space_of_job(inputs, platform, *result.job, builder);
    const RecipeTarget target{inputs, platform.platform, platform.environment,
                              space,  &builder,          plans_builds};
    if (inputs.is_recipe_yaml()) {
        result.packages = recipe_yaml_packages(target, result.skips);
        return;
    }
    if (!meta.first)
        meta.first = first_pass({inputs, platform.platform, platform.environment, *platform.space});
    // A bare recipe's documents also depend on what is assumed of its unknown values.
    RecentDocuments* recent = inputs.is_bare() ? nullptr : &meta.recent;
    result.packages = meta_yaml_packages(target, *meta.first, recent, result.skips);
}

std::vector<JobPackages> read_jobs(const Matrix& matrix, const std::vector<const Job*>& wanted,
                                   bool plans_builds) {
    std::vector<JobPackages> jobs;
    if (wanted.empty()) return jobs;
    const WorkMeter meter;
    for (const PlatformPlan& plan : plan_platforms(matrix.inputs, matrix.inputs.is_bare())) {
        const PlatformMatrix* platform = matrix.find(plan.platform.str());
        if (platform == nullptr || platform->failure) continue;
        MetaOfPlatform meta;
        for (const Job* job : wanted) {
            if (job->platform != plan.platform) continue;
            JobPackages& result =
                jobs.emplace_back(JobPackages{platform, job, plan.build_platform});
            try {
                read_packages_for_any_value(matrix.inputs, result, [&](JobPackages& each) {
                    read_job(matrix.inputs, plans_builds, meta, each);
                });
            } catch (const Error& error) {
                result.failure = error;
                // Input past a limit would cost as much again for each further job.
                if (error.exit() == Exit::BadCall) return jobs;
            }
        }
    }
    return jobs;
}

}  // namespace

std::vector<JobPackages> render_packages(const Matrix& matrix, const Job* only) {
    std::vector<const Job*> wanted;
    for (const PlatformMatrix& platform : matrix.platforms) {
        for (const Job& job : platform.jobs) {
            if (only == nullptr || only == &job) wanted.push_back(&job);
        }
    }
    return read_jobs(matrix, wanted, false);
}

std::vector<JobPackages> plan_packages(const Matrix& matrix, const std::vector<const Job*>& jobs) {
    return read_jobs(matrix, jobs, true);
}

std::vector<Finding> failures_of(const Matrix& matrix, const std::vector<JobPackages>& jobs) {
    std::vector<Finding> findings;
    for (const JobPackages& each : jobs) {
        if (!each.failure) continue;
        Finding finding = each.failure->finding();
        if (each.failure->exit() == Exit::Failed) {
            finding.rule = "job-fails";
            finding.message.insert(0, kRecipeFails);
        }
        finding.feedstock = matrix.inputs.root;
        finding.platforms = {each.job->platform.str()};
        const std::size_t known = findings.size();
        merge_finding(findings, std::move(finding));
        if (findings.size() > known)
            findings.back().notes.push_back("the first such job is " + each.job->name);
    }
    return findings;
}

Exit exit_of(const std::vector<JobPackages>& jobs) {
    Exit worst = Exit::Fine;
    for (const JobPackages& each : jobs) {
        if (each.failure) worst = std::max(worst, each.failure->exit());
    }
    return worst;
}

}  // namespace varsolve
