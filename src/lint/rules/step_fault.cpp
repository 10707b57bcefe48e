#include "lint/rules/step_fault.hpp"

#include <fmt/core.h>

#include "edit/migrator_edits.hpp"

namespace varsolve {

Cell displacing_cell(const MigratorStep& step, const Cell& lost) {
    for (std::size_t i = 0; i < std::min(step.before.rows.size(), step.after.rows.size()); ++i) {
        if (!has_value(step.before.rows[i], step.lead, lost.text)) continue;
        const auto now = step.after.rows[i].find(step.lead);
        if (now != step.after.rows[i].end() && now->second.span.file == step.file->source)
            return now->second;
    }
    const Cells own = step.own.distinct(step.lead);
    return own.empty() ? step.own.rows.back().begin()->second : own.back();
}

Fault step_fault(const Scene& scene, const MigratorStep& step, std::string rule,
                 const Cell& blamed) {
    const Matrix& matrix = scene.matrix;
    return {.finding = {.rule = std::move(rule),
                        .where = blamed.span,
                        .culprits = {{blamed.span, "", "the migrator's value"}},
                        .notes = copy_remarks(matrix, step.file->source)},
            .keys = step.after.keys,
            .edits = [&matrix, origin = blamed.span, keys = step.after.keys](const Strings&) {
                return migrator_withdrawals(matrix, origin, keys);
            }};
}

std::string rows_in_words(const Scene& scene, const MigratorStep& step,
                          const std::vector<WantedRow>& rows) {
    Strings parts;
    for (const WantedRow& wanted : rows) {
        std::string text = wanted.cell().text;
        Strings others = step.before.keys;
        std::erase(others, step.lead);
        if (scene.builds(step.lead, text) && wanted.row.size() > 1)
            text += fmt::format(" (with {})", row_in_words(wanted.row, others));
        add_once(parts, text);
    }
    return step.lead + " " + values_in_words(std::move(parts));
}

}  // namespace varsolve
