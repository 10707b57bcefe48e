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
        // Most copies differ only because the pinning's has since retired its oldest rows.
        if (!unmet.is_ahead && !unmet.is_swapped && !only_adds_lines(*choice.local, *choice.global))
            fault.severity = Severity::Note;
        fault.culprits = {{choice.global->attached<MigratorHeader>().timestamp->span,
                           "same migrator_ts and migration_number"}};
        fault.notes = {"an edit to a migrator counts only with `use_local: true`"};
        fault.edits = [&choice](const Strings&) { return Edits{use_own_copy(*choice.local)}; };
    }
}

extern const Rule rule{
    .name = "migrator-replaced",
    .severity = Severity::Warning,
    .summary = "The pinning's copy of a migrator applies, and the feedstock's value is not built.",
    .page = R"(
Changing `1.14` to `1.13` in `.ci_support/migrations` does nothing while the pinning has a migrator
of the same name, `migrator_ts` and `migration_number`. It is a warning when the feedstock's copy
looks edited, and a note when the pinning's has only retired old rows.

Add `use_local: true` under `__migrator`.)",
    .check_platform = check_platform};

}  // namespace varsolve::rules::migrator_replaced
