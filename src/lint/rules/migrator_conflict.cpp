#include <fmt/core.h>

#include "lint/rules/lints.hpp"
#include "lint/rules/step_fault.hpp"

namespace varsolve {
namespace {

/// A later migrator takes away a row that an earlier one brought, with no sign of meaning to.
void report_undone_rows(Examination& examination, const Scene& scene, const MigratorStep& step) {
    if (step.before.distinct(step.lead).size() < 2 || step.is("key_remove")) return;
    const Entry* pinned = scene.platform.stages.front().spec.find(step.lead);
    for (const ZipRow& row : scene.lost_rows(step)) {
        const Cell& cell = row.at(step.lead);
        const Cell blamed = displacing_cell(step, cell);
        const bool is_succeeded = step.file->migrator.ordering_of(step.lead) != nullptr &&
                                  is_lower_version(cell.text, blamed.text);
        if (scene.migrator_of(cell) == nullptr || is_succeeded ||
            (pinned != nullptr && find_cell(pinned->values, cell.text) != nullptr))
            continue;
        const auto wanted = scene.want(row, step.lead);
        if (!wanted) continue;
        Fault fault = step_fault(scene, step, "migrator-conflict", blamed);
        fault.finding.severity = Severity::Warning;
        fault.finding.message =
            fmt::format("{} adds {} {}, and {} replaces it by {}", file_name(cell.span), step.lead,
                        cell.text, file_name(blamed.span), blamed.text);
        fault.finding.culprits.emplace_back(cell.span, "", "not built");
        fault.finding.notes.emplace_back("to build both, the later one needs `operation: key_add`");
        fault.wanted = {*wanted};
        fault.edits = nullptr;
        examination.add(scene, std::move(fault));
    }
}

/// The higher value wins, whichever migrator is the later.
void report_beaten_values(Examination& examination, const Scene& scene, const MigratorStep& step) {
    if (step.file->migrator.operation || !scene.builds(step.lead)) return;
    for (std::size_t i = 0; i < std::min(step.own.rows.size(), step.after.rows.size()); ++i) {
        if (!step.own.rows[i].contains(step.lead) || !step.after.rows[i].contains(step.lead))
            continue;
        const Cell& own = step.own.rows[i].at(step.lead);
        const Cell& winner = step.after.rows[i].at(step.lead);
        if (step.after.find(step.lead, own.text) != nullptr || scene.is_local(winner) ||
            winner.span.file == own.span.file || !scene.builds(step.lead, winner.text))
            continue;
        const bool is_conflict = scene.migrator_of(winner) != nullptr;
        const bool is_ordered = step.file->migrator.ordering_of(step.lead) != nullptr;
        if (is_ordered && !is_lower_version(own.text, winner.text)) continue;
        Fault fault =
            step_fault(scene, step, is_conflict ? "migrator-conflict" : "migrator-no-effect", own);
        // The pinning retires a migrator's oldest rows by overtaking them.
        const bool brings_others =
            std::ranges::any_of(step.after.distinct(step.lead), [&](const Cell& cell) {
                return find_cell(step.before.distinct(step.lead), cell.text) == nullptr;
            });
        fault.finding.severity = is_conflict || !brings_others ? Severity::Warning : Severity::Note;
        fault.finding.message = fmt::format(
            "{} sets {} to {}, but {} from {}{} wins", file_name(own.span), step.lead, own.text,
            winner.text, is_conflict ? "the earlier " : "the pinning's ", file_name(winner.span));
        fault.finding.culprits.emplace_back(winner.span, "", "the higher value");
        fault.finding.notes.emplace_back(
            "a migrator lowers a pin only with an `ordering` that ranks its value last");
        fault.edits = [withdraw = fault.edits](const Strings& platforms) {
            Edits edits = withdraw(platforms);
            for (Edit& edit : edits) edit.chooses = true;
            return edits;
        };
        examination.add(scene, std::move(fault));
    }
}

}  // namespace

void lint_migrator_conflicts(Examination& examination, const Scene& scene) {
    for (const MigratorStep& step : scene.steps()) {
        report_undone_rows(examination, scene, step);
        report_beaten_values(examination, scene, step);
    }
}

}  // namespace varsolve
