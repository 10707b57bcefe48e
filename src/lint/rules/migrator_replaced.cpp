#include "edit/proposals.hpp"
#include "lint/migrators.hpp"

namespace varsolve::rules::migrator_replaced {

/// Whether the feedstock's copy is the pinning's with lines added, as after an edit by hand.
bool only_adds_lines(const SourceFile& local, const SourceFile& global) {
    auto next = local.lines().begin();
    for (const std::string_view line : global.lines()) {
        if (trim(line).empty()) continue;
        next = std::find_if(next, local.lines().end(),
                            [&](std::string_view own) { return trim(own) == trim(line); });
        if (next == local.lines().end()) return false;
        ++next;
    }
    return true;
}

void check_platform(const RenderedPlatform& platform) {
    for (const MigratorChoice& choice : platform.matrix.migrators) {
        if (!choice.applied || choice.applied->text() == choice.local->text()) continue;
        const UnmetRequests unmet(platform, choice);
        if (unmet.builds.empty()) continue;
        Fault& fault = unmet.report(
            platform,
            fmt::format("the pinning's {} applies in place of the feedstock's different copy, so",
                        choice.local->name()));
        // A copy is nearly always just older than the pinning's. A value that is committed was
        // built from it, and one that the pinning has not reached is someone's edit.
        const auto is_committed = [&](const WantedBuild& wanted) {
            return platform.linter.committed.has(wanted.platform, wanted.main_key,
                                                 wanted.cell().text);
        };
        if ((!unmet.is_ahead && !only_adds_lines(*choice.local, *choice.global)) ||
            std::ranges::all_of(unmet.builds, is_committed))
            fault.severity = Severity::Note;
        fault.culprits = {{choice.global->attached<MigratorHeader>().timestamp->span,
                           "same migrator_ts and migration_number"}};
        fault.notes = {"an edit to a migrator counts only with `use_local: true`"};
        fault.edits = [&choice](const Strings&) {
            return as_guesses({use_own_copy(*choice.local)});
        };
    }
}

extern const Rule rule{
    .name = "migrator-replaced",
    .severity = Severity::Warning,
    .summary = "The pinning's copy of a migrator applies, and the feedstock's value is not built.",
    .page = R"(
Changing `1.14` to `1.15` in `.ci_support/migrations` does nothing while the pinning has a migrator
of the same name, `migrator_ts` and `migration_number`. It is a warning when the feedstock's copy is
ahead of the pinning's, or only adds lines to it. Otherwise the copy is most likely stale, which does
no harm, and it is a note.

If the edit is meant, add `use_local: true` under `__migrator`.)",
    .check_platform = check_platform};

}  // namespace varsolve::rules::migrator_replaced
