#include <fmt/core.h>

#include "edit/config_text.hpp"
#include "lint/rules/lints.hpp"
#include "lint/rules/step_fault.hpp"

namespace varsolve {
namespace {

constexpr const char* kDropRule = "migrator-drops-row";

/// An ordering keeps its last values, so a value survives by moving towards the end.
Edits reorderings(const Entry& ordering, const std::string& value) {
    const Cell* cell = find_cell(ordering.values, value);
    if (cell == nullptr) return {};
    const SourceFile& file = *cell->span.file;
    Edits edits;
    for (std::size_t place = ordering.values.size(); &ordering.values[place - 1] != cell; --place) {
        const Cell& below = ordering.values[place - 1];
        const LineEdit moved{below.span.line + 1, 0, {std::string(file.line(cell->span.line))}};
        edits.push_back({.description = fmt::format("move {} after {} in the ordering of {}", value,
                                                    below.text, file.path()),
                         .changes = {edit_lines(file, {{cell->span.line, 1}, moved})},
                         .where = {cell->span, value}});
    }
    // Nearest first, and few: each costs a render.
    std::ranges::reverse(edits);
    edits.resize(std::min<std::size_t>(edits.size(), 6));
    return edits;
}

void report_drop(Examination& examination, const Scene& scene, const MigratorStep& step,
                 std::vector<WantedRow> rows, Severity severity, std::string_view how) {
    if (rows.empty()) return;
    const Cell first = rows[0].cell();
    Fault fault = step_fault(scene, step, kDropRule, displacing_cell(step, first));
    fault.finding.severity = severity;
    fault.finding.message = fmt::format("{} drops the row {}{}", step.file->source->name(),
                                        rows_in_words(scene, step, rows), how);
    fault.finding.culprits.emplace_back(first.span, "", "this row is not built");
    const Entry* ordering = step.file->migrator.ordering_of(step.lead);
    const Cell* ranked = ordering != nullptr ? find_cell(ordering->values, first.text) : nullptr;
    if (ranked != nullptr && !step.file->migrator.operation) {
        fault.finding.where = {ranked->span, "", "ranked too low to stay"};
        fault.finding.notes.push_back(
            fmt::format("an ordering pools the old and the new values, and keeps the last {}",
                        step.after.rows.size()));
        fault.edits = [ordering, first](const Strings&) {
            return reorderings(*ordering, first.text);
        };
    }
    fault.wanted = std::move(rows);
    examination.add(scene, std::move(fault));
}

/// Replacing one version by another is a migrator's job. These losses are not.
void report_lost_rows(Examination& examination, const Scene& scene, const MigratorStep& step) {
    const Cells before = step.before.distinct(step.lead);
    const Cells after = step.after.distinct(step.lead);
    if (step.before.rows.size() < 2) return;
    std::vector<WantedRow> beside;
    std::vector<WantedRow> unlike;
    std::vector<WantedRow> unreplaced;
    for (const ZipRow& row : scene.lost_rows(step)) {
        const Cell& cell = row.at(step.lead);
        if (scene.is_local(cell) || step.removes(row)) continue;
        // A lone key that trades its oldest version for the newest is how R and others move on.
        const bool is_rolling =
            step.before.keys.size() == 1 && std::ranges::none_of(after, [&](const Cell& other) {
                return is_lower_version(other.text, cell.text);
            });
        std::vector<WantedRow>* kind = nullptr;
        if (step.is("key_remove")) {
            kind = &beside;
        } else if (!is_version(cell.text) && is_version(displacing_cell(step, cell).text)) {
            kind = &unlike;
        } else if (after.size() < before.size() ||
                   (!step.file->migrator.ordering_of(step.lead) &&
                    scene.migrator_of(cell) == nullptr &&
                    step.own.rows.size() < step.before.rows.size() && !is_rolling)) {
            kind = &unreplaced;
        }
        if (kind == nullptr) continue;
        if (const auto wanted = scene.want(row, step.lead)) kind->push_back(*wanted);
    }
    report_drop(examination, scene, step, std::move(beside), Severity::Error,
                ", since key_remove keeps only one row of each other value");
    report_drop(examination, scene, step, std::move(unlike), Severity::Error, "");
    report_drop(examination, scene, step, std::move(unreplaced), Severity::Warning,
                ", since its values are merged by position");
}

/// Its own ordering ranks the migrator's value below those that are there.
void report_own_rows(Examination& examination, const Scene& scene, const MigratorStep& step) {
    if (step.file->migrator.operation || step.file->migrator.ordering_of(step.lead) == nullptr)
        return;
    std::vector<WantedRow> evicted;
    for (const ZipRow& row : step.own.rows) {
        if (!row.contains(step.lead)) continue;
        const std::string& value = row.at(step.lead).text;
        const auto is_newer = [&](const Cell& other) {
            return is_lower_version(value, other.text);
        };
        if (step.after.find(step.lead, value) != nullptr ||
            step.before.find(step.lead, value) != nullptr ||
            std::ranges::any_of(step.after.distinct(step.lead), is_newer))
            continue;
        if (const auto wanted = scene.want(row, step.lead)) evicted.push_back(*wanted);
    }
    report_drop(examination, scene, step, std::move(evicted), Severity::Error,
                ", which it is meant to add");
}

}  // namespace

void lint_dropped_rows(Examination& examination, const Scene& scene) {
    for (const MigratorStep& step : scene.steps()) {
        report_lost_rows(examination, scene, step);
        report_own_rows(examination, scene, step);
    }
}

}  // namespace varsolve
