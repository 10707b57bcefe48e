#include "lint/forge/meanings.hpp"
#include "lint/selectors.hpp"
#include "lint/skips.hpp"

namespace varsolve::rules::builds_vanish {

/// The CPU build, a CUDA major or an MPI, as a maintainer would name it. Empty for other values.
std::string kind_of(std::string_view key, const std::string& value) {
    if (key != kCudaKey) return value == "nompi" ? "build without MPI" : value + " build";
    if (!is_version(value)) return "CPU build";
    return fmt::format("CUDA {} build", value.substr(0, value.find('.')));
}

std::set<std::string> kinds_in(const Job& job, std::string_view key) {
    const Cells* cells = job.find(key);
    if (cells == nullptr) return {kind_of(key, key == kCudaKey ? "None" : "nompi")};
    std::set<std::string> kinds;
    for (const Cell& cell : *cells) kinds.insert(kind_of(key, cell.text));
    return kinds;
}

/// The line that takes a build away, and whether it asks for just that.
struct Cause {
    Label where;
    bool is_asked = false;
};

Cause cause_for_platform(const Linter& linter, const Platform& platform) {
    const RenderedPlatform* rendered = linter.find(platform);
    if (rendered == nullptr) {
        for (const std::string& name : {platform.slug(), platform.os}) {
            if (const auto* provider = linter.inputs.forge().provider(name))
                return {{provider->service.span, "no provider builds it"},
                        switches_off(provider->service.text)};
        }
        return {{Span{linter.inputs.forge_config.get()}, "does not enable it"}};
    }
    Cause cause;
    for (const Decision& skip : rendered->render.recipe.skips()) {
        if (skip.decided.file == nullptr || cause.is_asked) continue;
        const Span condition = skip_condition(skip.decided);
        const auto asks = [&](const SelectorSite* site) {
            return std::ranges::count(site->places, condition.whole_line(), &Span::whole_line) ==
                       0 ||
                   (is_about_platform(linter, *site, platform) &&
                    UnknownNames(linter, *site).names.empty());
        };
        cause = {{condition, "skips it"}, std::ranges::all_of(recipe_sites(linter.inputs), asks)};
    }
    // Without a skip, the recipe has become noarch.
    if (cause.where.file == nullptr)
        return {{Span{linter.inputs.recipe.get()}, "builds nothing there"}, true};
    return cause;
}

Cause cause_for_value(const RenderedPlatform& platform, std::string_view key,
                      const std::string& kind) {
    const auto is_of_kind = [&](const Decision& decision) {
        return decision.is_about(key) && decision.decided.file != nullptr &&
               kind_of(key, decision.value().text) == kind;
    };
    Cause cause;
    for (const Decision& skip : platform.render.recipe.decisions) {
        if (!is_of_kind(skip) || cause.is_asked) continue;
        const Span condition = skip_condition(skip.decided);
        cause = {{condition, "skips it"},
                 has_text(condition.text(), key == kCudaKey ? "cuda" : key)};
    }
    if (cause.where.file != nullptr) return cause;
    const Entry* entry = platform.spec().find(key);
    const auto is_offered = [&](const Cell& cell) { return kind_of(key, cell.text) == kind; };
    if (!platform.builds(key) &&
        (entry == nullptr ? !platform.uses(key) : std::ranges::any_of(entry->values, is_offered)))
        return {{Span{platform.inputs.recipe.get()}, fmt::format("no longer uses {}", key)},
                entry == nullptr || !platform.is_local(entry->values[0])};
    for (const Stage& stage : platform.render.stages) {
        for (const Decision& decision : stage.decisions) {
            if (!is_of_kind(decision) || decision.cause == Decision::Cause::Moved) continue;
            cause = {{decision.decided, "takes it away"},
                     decision.cause == Decision::Cause::Removed ||
                         decision.cause == Decision::Cause::Overridden};
        }
    }
    if (cause.where.file == nullptr && entry != nullptr && entry->span.file != nullptr)
        cause.where = {entry->span, "does not offer it"};
    return cause;
}

void report(Linter& linter, const Platform& platform, const SourceFile& job_file,
            const std::string& what, const Cause& cause) {
    const Label committed{Span{&job_file}, "committed"};
    Fault& fault = linter.report(what, cause.where.file != nullptr ? cause.where : committed,
                                 "a rerender removes " + what);
    fault.message += cause.is_asked ? ", as asked" : ", and no line asks for that";
    if (cause.is_asked) fault.severity = Severity::Note;
    fault.culprits = {committed};
    fault.platforms = {platform.str()};
    fault.is_advice = true;
}

/// Whether another finding already says that a build of this kind, or with no key of any kind, is
/// lost.
bool is_reported(const Linter& linter, const Platform& platform, std::string_view key,
                 const std::string& kind) {
    return std::ranges::any_of(linter.faults, [&](const Fault& fault) {
        return fault.severity != Severity::Note &&
               ((fault.rule == "no-cuda-jobs" && kind.starts_with("CUDA")) ||
                std::ranges::any_of(fault.wanted, [&](const WantedBuild& wanted) {
                    return wanted.platform == platform &&
                           (key.empty() ||
                            (wanted.main_key == key && kind_of(key, wanted.cell().text) == kind));
                }));
    });
}

void check_key(Linter& linter, std::string_view key) {
    std::map<std::string, std::set<std::string>> known;
    for (const RenderedPlatform& platform : linter.platforms) {
        for (const Job& job : platform.render.jobs)
            known[platform.name()].merge(kinds_in(job, key));
    }
    for (std::size_t i = 0; i < linter.committed.jobs.size(); ++i) {
        const Job& job = *linter.committed.jobs[i];
        const auto kinds = known.find(job.platform.str());
        // A job without the key was no choice among its values.
        if (kinds == known.end() || job.find(key) == nullptr) continue;
        for (const std::string& kind : kinds_in(job, key)) {
            if (kinds->second.insert(kind).second && !is_reported(linter, job.platform, key, kind))
                report(linter, job.platform, *linter.committed.files[i], "the " + kind,
                       cause_for_value(*linter.find(job.platform), key, kind));
        }
    }
}

void check(Linter& linter) {
    for (const SourceFile* file : linter.committed.unreadable) {
        linter
            .report(
                "", Span{file},
                fmt::format("{} is no job file, so its builds were not looked for", file->name()))
            .severity = Severity::Note;
    }
    if (linter.inputs.is_bare() || linter.matrix.job_count() == 0) return;
    std::set<std::string> seen;
    for (std::size_t i = 0; i < linter.committed.jobs.size(); ++i) {
        const Platform& platform = linter.committed.jobs[i]->platform;
        const PlatformMatrix* now = linter.matrix.find(platform.str());
        if (seen.insert(platform.str()).second && !is_reported(linter, platform, "", "") &&
            (now == nullptr || (!now->failure && now->jobs.empty())))
            report(linter, platform, *linter.committed.files[i], "every job of the platform",
                   cause_for_platform(linter, platform));
    }
    check_key(linter, kCudaKey);
    check_key(linter, "mpi");
}

extern const Rule rule{
    .name = "builds-vanish",
    .severity = Severity::Warning,
    .summary = "A rerender removes a platform, the CPU build, a CUDA major or an MPI.",
    .page = R"(
The job files in `.ci_support` have such a build, and the next rerender does not. For example, the
pinning has dropped CUDA 11, or `skip: true  # [py<313]` leaves a platform no Python. It is a note
when a line asks for it: a skip that names the platform or the key, a provider set to `null`, the
config's own list, or a `key_remove`.

Bring the build back. If the loss is meant, rerender, and the finding goes with the job files.)",
    .check = check};

}  // namespace varsolve::rules::builds_vanish
