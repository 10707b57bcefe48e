#include "lint/migrators.hpp"

namespace varsolve::rules::migrator_conflict {

/// A later migrator takes away a row that an earlier one brought, with no sign of meaning to.
void check_undone_rows(const MigratorStep& step) {
    const RenderedPlatform& platform = step.platform;
    const std::string& key = step.main_key;
    if (step.before.distinct(key).size() < 2 || step.file->migrator.does("key_remove")) return;
    const Entry* pinned = platform.render.stages.front().spec.find(key);
    for (const LostRow& lost : lost_rows(step)) {
        const Cell& cell = *lost.row.at(key);
        const bool is_succeeded =
            step.ordering() != nullptr && is_lower_version(cell.text, lost.winner->text);
        if (platform.render.migrator_of(cell) == nullptr || is_succeeded ||
            (pinned != nullptr && find_cell(pinned->values, cell.text) != nullptr))
            continue;
        const auto wanted = platform.want(lost.row, key);
        if (!wanted) continue;
        Fault& fault = report_step(
            step, key + " " + cell.text, *lost.winner,
            fmt::format("{} adds {} {}, and {} replaces it by {}", cell.span.file_name(), key,
                        cell.text, step.name(), lost.winner->text));
        fault.culprits.emplace_back(cell.span, "not built");
        fault.notes.emplace_back("to build both, the later one needs `operation: key_add`");
        fault.wanted = {*wanted};
        fault.edits = nullptr;
    }
}

void check_step(const MigratorStep& step) {
    check_undone_rows(step);
    report_beaten_values(step, true);
}

extern const Rule rule{.name = "migrator-conflict",
                       .severity = Severity::Warning,
                       .summary = "Two migrators set one key, and one undoes the other.",
                       .page = R"(
The higher value wins, whichever migrator is the later. For example, the later one sets `hdf5` to
1.13, and the earlier one's 1.14 stays.

Delete the migrator that is not wanted. To lower a pin, give the later one an `ordering`; to build
both values, give it `operation: key_add`.)",
                       .check_step = check_step};

}  // namespace varsolve::rules::migrator_conflict
