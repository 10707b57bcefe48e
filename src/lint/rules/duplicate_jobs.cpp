#include <fmt/core.h>

#include "edit/migrator_edits.hpp"
#include "lint/rules/lints.hpp"

namespace varsolve {
namespace {

Fault twin_fault(const Scene& scene, const ZipTable& table, const Cell& first, const Cell& second) {
    const bool second_migrates = scene.migrator_of(second) != nullptr;
    const Cell& blamed = second_migrates ? second : first;
    const Cell& other = second_migrates ? first : second;
    return {.finding = {.rule = "duplicate-jobs",
                        .severity = Severity::Warning,
                        .where = {blamed.span, "", "this row"},
                        .culprits = {{other.span, "", "and this one"}}},
            .keys = table.keys,
            .edits = [&scene, origin = blamed.span, keys = table.keys](const Strings&) {
                Edits edits = migrator_withdrawals(scene.matrix, origin, keys);
                for (Edit& edit : edits) edit.chooses = true;
                return edits;
            }};
}

/// Whether a migrator brought the second row for the sake of another key.
bool is_told_apart(const Scene& scene, const ZipRow& first, const ZipRow& second,
                   const std::string& lead) {
    return std::ranges::any_of(scene.steps(), [&](const MigratorStep& step) {
        const auto differs = [&](const Cell& key) {
            return key.text != lead && scene.builds(key.text) && first.contains(key.text) &&
                   !has_value(second, key.text, first.at(key.text).text);
        };
        return std::ranges::any_of(step.file->migrator.primary_keys, differs) ||
               std::ranges::any_of(step.file->migrator.additional_zip_keys, differs);
    });
}

/// One file that lists a version twice, with two systems or compilers, means it.
void report_twins(Examination& examination, const Scene& scene, const ZipTable& table,
                  const std::string& lead) {
    for (auto second = table.rows.begin(); second != table.rows.end(); ++second) {
        for (auto first = table.rows.begin(); first != second; ++first) {
            const Cell& left = first->at(lead);
            const Cell& right = second->at(lead);
            if (left.span.file == right.span.file || !scene.builds(lead, left.text) ||
                !scene.builds(lead, right.text) || !is_same_release(left.text, right.text) ||
                is_told_apart(scene, *first, *second, lead))
                continue;
            Strings differences;
            for (const std::string& key : table.keys) {
                const std::string& one = first->at(key).text;
                const std::string& other = second->at(key).text;
                if (one != other && scene.builds(key, one) && scene.builds(key, other))
                    differences.push_back(fmt::format("{} ({} and {})", key, one, other));
            }
            if (differences.empty()) continue;
            Fault fault = twin_fault(scene, table, left, right);
            fault.finding.message = fmt::format(
                "{} {} is built twice, from {} and from {}; the rows differ in {}", lead, left.text,
                file_name(left.span), file_name(right.span), join_and(differences));
            examination.add(scene, std::move(fault));
        }
    }
}

/// Rows that exist for a key that the recipe does not use still split it into jobs.
void report_idle_rows(Examination& examination, const Scene& scene, const MigratorStep& step) {
    const auto& primary = step.file->migrator.primary_keys;
    if (!step.is("key_add") || scene.uses(primary[0].text) || scene.platform.jobs.empty() ||
        !contains(step.own.keys, primary[0].text))
        return;
    for (const std::string& key : scene.platform.jobs[0].name_keys) {
        if (!contains(step.own.keys, key) || step.before.distinct(key).size() != 1) continue;
        const Cell old = step.before.distinct(key)[0];
        const Cell added = step.own.distinct(key)[0];
        if (old.text == added.text || !scene.builds(key, old.text) ||
            !scene.builds(key, added.text))
            continue;
        Fault fault = twin_fault(scene, step.after, old, added);
        fault.finding.message = fmt::format(
            "{} adds a row for {}, which the recipe does not use, so it is built with both {} {} "
            "and {}",
            step.file->source->name(), primary[0].text, key, old.text, added.text);
        return examination.add(scene, std::move(fault));
    }
}

}  // namespace

void lint_duplicate_jobs(Examination& examination, const Scene& scene) {
    std::set<Strings> done;
    for (const MigratorStep& step : scene.steps()) {
        report_idle_rows(examination, scene, step);
        const ZipTable table(scene.spec(), zip_of(scene.spec(), step.lead));
        const auto& primary = step.file->migrator.primary_keys;
        const bool is_idle = !primary.empty() && !scene.uses(primary[0].text);
        if (!is_idle && !table.rows.empty() && done.insert(table.keys).second)
            report_twins(examination, scene, table, step.lead);
    }
}

}  // namespace varsolve
