#include "lint/migrators.hpp"

#include "edit/proposals.hpp"

namespace varsolve {
namespace {

/// For each value of the main key, how many rows with it the recipe can tell apart.
std::map<std::string_view, std::size_t> count_rows(const MigratorStep& step,
                                                   const ZipTable& table) {
    Strings used = step.before.keys;
    std::erase_if(used, [&](const std::string& key) { return !step.platform.uses(key); });
    std::set<Strings> seen;
    std::map<std::string_view, std::size_t> counts;
    for (const Row& row : table.rows) {
        if (!row.contains(step.main_key)) continue;
        Strings values{row.text(step.main_key)};
        for (const std::string& key : used)
            values.push_back(row.contains(key) ? row.text(key) : "");
        if (seen.insert(std::move(values)).second) ++counts[row.text(step.main_key)];
    }
    return counts;
}

}  // namespace

std::vector<LostRow> lost_rows(const MigratorStep& step) {
    std::map<std::size_t, LostRow> touched;
    for (const Decision* decision : step.on_old) {
        const Row& row = step.before.rows.at(decision->position);
        if (!row.contains(step.main_key)) continue;
        LostRow& lost = touched
                            .try_emplace(decision->position,
                                         LostRow{row, decision, &last_own_value(step), false})
                            .first->second;
        lost.is_named = lost.is_named || decision->cause == Decision::Cause::Removed;
        if (!decision->is_about(step.main_key)) continue;
        lost.decision = decision;
        if (decision->winner != nullptr && decision->cause != Decision::Cause::RowRemoved)
            lost.winner = decision->winner;
    }
    if (touched.empty()) return {};
    // A row that has only moved, changed a pin or been brought back is not lost.
    auto before = count_rows(step, step.before);
    auto after = count_rows(step, step.after);
    auto last = count_rows(step, ZipTable(step.platform.spec(), step.after.keys));
    std::vector<LostRow> lost;
    for (auto& [position, each] : touched) {
        const std::string& value = each.row.text(step.main_key);
        if (std::max(after[value], last[value]) < before[value] &&
            (last[value] == 0 || !step.platform.has_row(each.row, step.main_key)))
            lost.push_back(std::move(each));
    }
    return lost;
}

const Cell& last_own_value(const MigratorStep& step) {
    const EntryPtr& own = step.file->find(step.main_key);
    return own ? *find_cell(own->values, step.own.distinct(step.main_key).back().text)
               : *step.own.rows.back().begin()->second;
}

Fault& report_step(const MigratorStep& step, const std::string& key, const Cell& blamed,
                   std::string message) {
    const RenderedPlatform& platform = step.platform;
    Fault& fault = platform.report(key, blamed.span, std::move(message));
    fault.culprits = {{blamed.span, "the migrator's value"}};
    fault.notes = copy_remarks(platform.matrix, step.file->source);
    fault.keys = step.after.keys;
    fault.edits = [&step, span = blamed.span](const Strings&) {
        return migrator_withdrawals(step.platform.matrix, span, step.after.keys);
    };
    return fault;
}

void report_beaten_values(const MigratorStep& step, bool by_migrator) {
    const RenderedPlatform& platform = step.platform;
    const std::string& key = step.main_key;
    for (const Decision* decision : step.on_own) {
        if (step.file->migrator.operation || !decision->is_about(key) ||
            decision->winner == nullptr)
            continue;
        const Cell& own = decision->value();
        const Cell& winner = *decision->winner;
        if ((platform.render.migrator_of(winner) != nullptr) != by_migrator ||
            step.after.find(key, own.text) != nullptr || platform.is_local(winner) ||
            winner.span.file == own.span.file || !platform.builds(key, winner.text) ||
            (step.ordering() != nullptr && !is_lower_version(own.text, winner.text)))
            continue;
        Fault& fault = report_step(
            step, key, own,
            fmt::format("{} sets {} to {}, but {} from {}{} wins", step.name(), key, own.text,
                        winner.text, by_migrator ? "the earlier " : "the pinning's ",
                        winner.span.file_name()));
        fault.subject += " at " + own.text;
        // The pinning retires a migrator's oldest rows by overtaking them.
        const auto is_new = [&](const Cell& cell) {
            return step.before.find(key, cell.text) == nullptr;
        };
        if (!by_migrator && std::ranges::any_of(step.after.distinct(key), is_new))
            fault.severity = Severity::Note;
        fault.culprits.emplace_back(winner.span, "the higher value");
        fault.notes.emplace_back(
            "a migrator lowers a pin only with an `ordering` that ranks its value last");
        fault.edits = [withdraw = fault.edits](const Strings& platforms) {
            return as_choices(withdraw(platforms));
        };
    }
}

std::string rows_in_words(const MigratorStep& step, const WantedBuilds& builds) {
    Strings parts;
    for (const WantedBuild& wanted : builds) {
        std::string text = wanted.cell().text;
        Strings others;
        for (const std::string& key : step.before.keys) {
            if (key != step.main_key && wanted.row.contains(key))
                others.push_back(key + " " + wanted.row.text(key));
        }
        if (step.platform.builds(step.main_key, text) && wanted.row.size() > 1)
            text += fmt::format(" (with {})", join_and(others));
        add_once(parts, text);
    }
    return step.main_key + " " + join_few(std::move(parts));
}

Strings copy_remarks(const Matrix& matrix, const SourceFile* applied) {
    const MigratorChoice* choice = matrix.choice_of(applied);
    if (choice == nullptr || choice->local->text() == applied->text()) return {};
    return {fmt::format("the pinning's {} applies, not the feedstock's copy", applied->name())};
}

}  // namespace varsolve
