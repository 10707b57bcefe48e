#include <fmt/core.h>

#include "lint/rules/lints.hpp"
#include "lint/rules/step_fault.hpp"

namespace varsolve {
namespace {

constexpr const char* kOverrideRule = "migrator-overrides-config";

void report_lost_requests(Examination& examination, const Scene& scene, const MigratorStep& step) {
    std::vector<WantedRow> lost;
    bool is_named = true;
    for (const ZipRow& row : scene.lost_rows(step)) {
        if (!scene.is_local(row.at(step.lead))) continue;
        const auto wanted = scene.want(row, step.lead);
        if (!wanted) continue;
        lost.push_back(*wanted);
        is_named = is_named && step.removes(row);
    }
    if (lost.empty()) return;

    const Cell& first = lost[0].cell();
    const Cell blamed = displacing_cell(step, first);
    const std::string_view name = step.file->source->name();
    Fault fault = step_fault(scene, step, kOverrideRule, blamed);
    fault.finding.where = {first.span, "",
                           step.is("key_remove")
                               ? fmt::format("removed by {}", name)
                               : fmt::format("replaced by {} from {}", blamed.text, name)};
    fault.finding.message =
        fmt::format("{} is requested in {}, but {} keeps it from being built",
                    rows_in_words(scene, step, lost), file_name(first.span), name);
    if (is_named) fault.finding.severity = Severity::Warning;
    if (step.before.rows.size() == 1 || (step.before.distinct(step.lead).size() == 1 &&
                                         step.after.distinct(step.lead).size() == 1)) {
        fault.finding.severity = Severity::Note;
        fault.finding.message =
            fmt::format("{} changes {} from {}, which {} sets, to {}", name, step.lead, first.text,
                        file_name(first.span), blamed.text);
    }
    fault.wanted = std::move(lost);
    examination.add(scene, std::move(fault));
}

/// The row stays, but one of its other cells gives way.
void report_changed_cells(Examination& examination, const Scene& scene, const MigratorStep& step) {
    const ZipTable last(scene.spec(), step.after.keys);
    for (const std::string& key : step.before.keys) {
        if (key == step.lead || !scene.builds(key)) continue;
        for (const ZipRow& row : step.before.rows) {
            if (!row.contains(key) || !row.contains(step.lead) || !scene.is_local(row.at(key)))
                continue;
            const Cell& asked = row.at(key);
            const std::string& value = row.at(step.lead).text;
            const ZipRow* now = last.find(step.lead, value);
            const auto keeps = [&](const ZipRow& other) {
                return has_value(other, step.lead, value) && has_value(other, key, asked.text);
            };
            if (now == nullptr || now->at(key).span.file != step.file->source ||
                !scene.builds(step.lead, value) || std::ranges::any_of(last.rows, keeps))
                continue;
            const Cell& given = now->at(key);
            Fault fault = step_fault(scene, step, kOverrideRule, given);
            const bool is_one_pin = step.own.distinct(key).size() == 1;
            fault.finding.severity = is_one_pin ? Severity::Note : Severity::Warning;
            fault.finding.message = fmt::format(
                "{} changes {} from {}, which {} sets, to {} for {} {}", file_name(given.span), key,
                asked.text, file_name(asked.span), given.text, step.lead, value);
            fault.finding.where = {asked.span, "", "replaced by " + given.text};
            examination.add(scene, std::move(fault));
            break;
        }
    }
}

}  // namespace

void lint_overridden_config(Examination& examination, const Scene& scene) {
    for (const MigratorStep& step : scene.steps()) {
        report_lost_requests(examination, scene, step);
        report_changed_cells(examination, scene, step);
    }
}

}  // namespace varsolve
