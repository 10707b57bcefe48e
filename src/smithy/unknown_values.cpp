#include "smithy/unknown_values.hpp"

#include "base/limits.hpp"
#include "smithy/jobs/job_file.hpp"
#include "smithy/packages/build_plan.hpp"
#include "syntax/template/unknowns.hpp"

namespace varsolve {
namespace {

/// A fault in a mark's text, or in one case only, may be no fault of the build.
[[noreturn]] void rethrow_or_stop(Error error, const Unknowns& unknowns, const Inputs& inputs,
                                  bool is_first) {
    Finding& finding = error.finding();
    if (error.exit() == Exit::Failed) {
        if (finding.where.file != nullptr) require_known(finding.message, finding.where);
        if (!is_first) stop_at_unknown(*unknowns.assumption(), *inputs.recipe);
    }
    finding.message = unknowns.starred(finding.message);
    throw error;
}

/// Calls `work` with the number of each case, from 0.
void for_each_case(Unknowns& unknowns, const Inputs& inputs,
                   const std::function<void(std::size_t)>& work) {
    std::optional<Error> failure;
    std::size_t number = 0;
    do {
        if (number == limits::kUnknownCases) {
            check_limit(number + 1, limits::kUnknownCases, "cases of unknown values",
                        {inputs.recipe.get(), unknowns.assumption()->line});
        }
        try {
            work(number);
        } catch (const Error& error) {
            if (error.exit() != Exit::Failed || (number > 0 && !failure))
                rethrow_or_stop(error, unknowns, inputs, number == 0);
            if (!failure) failure = error;
            continue;
        }
        if (failure) stop_at_unknown(*unknowns.assumption(), *inputs.recipe);
    } while (++number, unknowns.next_case());
    if (failure) rethrow_or_stop(*failure, unknowns, inputs, true);
}

Strings job_files_of(const PlatformMatrix& platform) {
    Strings files;
    for (const Job& job : platform.jobs) files.push_back(job.name + "\n" + job_file_text(job));
    return files;
}

/// In recipe.yaml a bare name takes the key of that name, however the name was written.
void require_no_key_by_name(const Requirement& requirement, const VariantSpec& spec,
                            const Unknowns& unknowns) {
    if (requirement.section == Requirement::Section::Run || !requirement.constraint.empty() ||
        unknowns.source_in(requirement.name) == nullptr)
        return;
    const std::string pattern = key_of_package(unknowns.starred(requirement.name));
    const auto parts = split(pattern, '*');
    for (const Entry* entry : spec.entries()) {
        if (entry->span.file != nullptr && entry->key.starts_with(parts.front()) &&
            entry->key.ends_with(parts.back()))
            require_known(requirement.name, requirement.span);
    }
}

void take_marks_out(PlatformMatrix& platform, const Unknowns& unknowns) {
    for (Build& build : platform.recipe.builds) {
        for (std::string* text : {&build.output, &build.version, &build.feedstock_name})
            *text = unknowns.starred(*text);
        std::erase_if(build.requirements,
                      [&](const Requirement& each) { return unknowns.source_in(each.name); });
        for (Requirement& each : build.requirements) {
            if (unknowns.source_in(each.constraint) != nullptr) each.constraint = "*";
        }
    }
    for (Job& job : platform.jobs) job.feedstock_name = unknowns.starred(job.feedstock_name);
    for (Finding& warning : platform.recipe.warnings)
        warning.message = unknowns.starred(warning.message);
}

Finding note_of_unknowns(const Unknowns& unknowns, const Inputs& inputs) {
    const auto& sources = unknowns.sources();
    if (const auto lacking = std::ranges::find(sources, true, &Unknowns::Source::lacks_file);
        lacking != sources.end()) {
        return {.rule = "unknown-value",
                .severity = Severity::Warning,
                .message = fmt::format("the file of {} is not in the repository", lacking->name),
                .where = Span{inputs.recipe.get(), lacking->line},
                .notes = {"the build fails unless something makes the file first"},
                .subject = "a missing file"};
    }
    Strings names;
    for (const auto& source : sources) names.push_back(unknowns.starred(source.name));
    return {.rule = "unknown-value",
            .severity = Severity::Note,
            .message = fmt::format("only the build knows {}", join_few(names)),
            .where = Span{inputs.recipe.get(), unknowns.sources().front().line},
            .notes = {"the matrix is the same for any value; what is made from one is not checked"},
            .subject = "unknown values"};
}

std::string only_the_build_knows(const Unknowns::Source& source) {
    return "it depends on " + source.name + ", which only the build knows";
}

void leave_open(JobRequirement& each, const std::string& why) {
    each.constraint = "*";
    each.pinned_package.clear();
    each.open = why;
}

void leave_marks_open(OutputPackages& packages, const Unknowns& unknowns) {
    std::map<std::string, std::string> unversioned;
    for (const OutputPackage& package : packages) {
        if (const auto* source = unknowns.source_in(package.version))
            unversioned[package.name] = only_the_build_knows(*source);
    }
    for (OutputPackage& package : packages) {
        for (JobRequirement& each : package.requirements) {
            if (const auto* source = unknowns.source_in(each.spec())) {
                leave_open(each, only_the_build_knows(*source));
            } else if (each.pin && unversioned.contains(each.name)) {
                leave_open(each, unversioned[each.name]);
            }
            each.name = unknowns.starred(each.name);
            each.open = unknowns.starred(each.open);
        }
        if (const auto* source = unknowns.source_in(package.build + package.hash_input)) {
            if (unknowns.source_in(package.hash_input) != nullptr && !package.hash.empty()) {
                package.build = replace_all(package.build, package.hash, "*");
                package.hash.clear();
            }
            if (package.is_hashed || unknowns.source_in(package.build) != nullptr)
                package.open = only_the_build_knows(*source);
        }
        for (std::string* text :
             {&package.name, &package.version, &package.build, &package.hash_input})
            *text = unknowns.starred(*text);
    }
}

/// Environments cannot be solved with a value left open.
void require_known_plans(const OutputPackages& packages, const Unknowns& unknowns,
                         const Inputs& inputs) {
    for (const OutputPackage& package : packages) {
        if (!package.plan) continue;
        std::string text = package.file_name();
        for (const OutputPackage* part : {&package, package.plan->staging.get()}) {
            if (part == nullptr) continue;
            for (const JobRequirement& each : part->requirements) text += " " + each.spec();
        }
        const auto* source = unknowns.source_in(text);
        if (source == nullptr) source = unknowns.assumption();
        if (source != nullptr) stop_at_unknown(*source, *inputs.recipe, "what the job installs");
    }
}

/// Leaves open what `other`, another case of the same package, does not agree with.
void leave_differences_open(OutputPackage& package, const OutputPackage& other,
                            const std::string& why) {
    const auto is_in = [](const OutputPackage& where, const JobRequirement& wanted) {
        return std::ranges::any_of(where.requirements, [&](const JobRequirement& each) {
            return each.section == wanted.section && each.spec() == wanted.spec();
        });
    };
    for (JobRequirement& each : package.requirements) {
        if (!is_in(other, each)) leave_open(each, why);
    }
    for (const JobRequirement& each : other.requirements) {
        if (package.find(each.section, each.name) == nullptr)
            leave_open(package.requirements.emplace_back(each), why);
    }
    if (package.version != other.version) package.version = "*";
    if (package.build == other.build) return;
    package.build = "*";
    package.hash.clear();
    package.open = why;
}

}  // namespace

void make_jobs_for_any_value(const Inputs& inputs, PlatformMatrix& platform,
                             const std::function<void(PlatformMatrix&)>& make_jobs) {
    if (!inputs.is_bare()) return make_jobs(platform);
    Unknowns unknowns;
    try {
        for_each_case(unknowns, inputs, [&](std::size_t number) {
            PlatformMatrix other{platform.platform, platform.environment, {}, platform.space};
            PlatformMatrix& made = number == 0 ? platform : other;
            make_jobs(made);
            for (const Build& build : made.recipe.builds) {
                for (const Requirement& each : build.requirements) {
                    if (inputs.is_recipe_yaml())
                        require_no_key_by_name(each, platform.space->spec(), unknowns);
                }
            }
            if (number > 0 && job_files_of(other) != job_files_of(platform))
                stop_at_unknown(*unknowns.assumption(), *inputs.recipe);
        });
    } catch (const Error&) {
        platform.jobs.clear();
        take_marks_out(platform, unknowns);
        throw;
    }
    take_marks_out(platform, unknowns);
    if (!unknowns.sources().empty())
        platform.recipe.warnings.push_back(note_of_unknowns(unknowns, inputs));
}

void read_packages_for_any_value(const Inputs& inputs, JobPackages& job,
                                 const std::function<void(JobPackages&)>& read) {
    if (!inputs.is_bare()) return read(job);
    Unknowns unknowns;
    for_each_case(unknowns, inputs, [&](std::size_t number) {
        JobPackages other{job.platform, job.job, job.builder};
        read(other);
        require_known_plans(other.packages, unknowns, inputs);
        leave_marks_open(other.packages, unknowns);
        if (number == 0) {
            job = std::move(other);
            return;
        }
        const auto& assumed = *unknowns.assumption();
        if (!std::ranges::equal(job.packages, other.packages, {}, &OutputPackage::name,
                                &OutputPackage::name)) {
            job.packages.clear();
            stop_at_unknown(assumed, *inputs.recipe, "which packages the job makes");
        }
        for (std::size_t i = 0; i < job.packages.size(); ++i)
            leave_differences_open(job.packages[i], other.packages[i],
                                   only_the_build_knows(assumed));
    });
}

}  // namespace varsolve
