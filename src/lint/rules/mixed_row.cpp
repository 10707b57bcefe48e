#include <fmt/core.h>

#include "edit/migrator_edits.hpp"
#include "lint/rules/lints.hpp"

namespace varsolve {
namespace {

/// What the files say about which values of one key go with which rows.
class Pairings {
public:
    Pairings(const Scene& scene, const std::string& lead, const std::string& key)
        : lead_(lead), key_(key) {
        const Entry* leads = nullptr;
        for (const Stage& stage : scene.platform.stages) {
            if (stage.kind != Stage::Kind::Migrator) {
                add_rows(stage.spec.find(lead), stage.spec.find(key));
                if (leads == nullptr) leads = stage.spec.find(lead);
            } else if (!stage.file->migrator.additional_zip_keys.empty()) {
                // Widening a zip pairs the key's one value with every row.
                if (const Entry* column = scene.platform.stages.front().spec.find(key))
                    for_any_row_.insert(column->values[0].text);
            }
            const EntryPtr& column = stage.file->find(key);
            if (!column) continue;
            const EntryPtr& own_leads = stage.file->find(lead);
            const bool is_constant = ZipTable({column.get()}).distinct(key).size() == 1;
            if (own_leads) {
                add_rows(own_leads.get(), column.get());
                if (is_constant && column->values.size() > 1)
                    constant_.insert(column->values[0].text);
            } else if (is_constant) {
                for_any_row_.insert(column->values[0].text);
            } else if (stage.kind == Stage::Kind::Migrator) {
                add_rows(leads, column.get());
            }
        }
    }

    /// The value that some file gives this row's lead, if none gives the row's own.
    const Cell* contradiction(const ZipRow& row) const {
        const auto found = rows_.find(row.at(lead_).text);
        if (found == rows_.end() || is_written(row)) return nullptr;
        const Cells& cells = found->second;
        const auto beside = std::ranges::find_if(
            cells, [&](const Cell& cell) { return cell.span.file == row.at(lead_).span.file; });
        return beside != cells.end() ? &*beside : &cells.back();
    }

    /// Whether the value was written for other rows only.
    bool is_borrowed(const ZipRow& row) const {
        return !is_written(row) && !constant_.contains(row.at(key_).text);
    }

private:
    void add_rows(const Entry* leads, const Entry* column) {
        if (leads == nullptr || column == nullptr) return;
        for (std::size_t i = 0; i < std::min(leads->values.size(), column->values.size()); ++i)
            rows_[leads->values[i].text].push_back(column->values[i]);
    }

    bool is_written(const ZipRow& row) const {
        const std::string& value = row.at(key_).text;
        const auto found = rows_.find(row.at(lead_).text);
        return for_any_row_.contains(value) ||
               (found != rows_.end() && find_cell(found->second, value) != nullptr);
    }

    const std::string& lead_;
    const std::string& key_;
    std::map<std::string, Cells> rows_;
    std::set<std::string> for_any_row_;
    /// Values that fill a whole column, which says nothing about any one row.
    std::set<std::string> constant_;
};

/// The last migrator that moved this key against the lead.
const MigratorStep* last_to_mix(const Scene& scene, const ZipRow& row, const std::string& lead,
                                const std::string& key) {
    const auto pairs_them = [&](const ZipRow& other) {
        return has_value(other, lead, row.at(lead).text) && has_value(other, key, row.at(key).text);
    };
    const MigratorStep* found = nullptr;
    for (const MigratorStep& step : scene.steps()) {
        if (std::ranges::any_of(step.after.rows, pairs_them) &&
            std::ranges::none_of(step.before.rows, pairs_them))
            found = &step;
    }
    return found;
}

Fault mixed_fault(const Scene& scene, const MigratorStep& step, const ZipTable& table) {
    const Matrix& matrix = scene.matrix;
    const Span blamed = step.own.rows[0].begin()->second.span;
    return {.finding = {.rule = "mixed-row", .notes = copy_remarks(matrix, step.file->source)},
            .keys = table.keys,
            .edits = [&matrix, blamed, keys = table.keys](const Strings&) {
                Edits edits = migrator_withdrawals(matrix, blamed, keys);
                for (Edit& edit : edits) edit.where = {};
                return edits;
            }};
}

void report_mixed(Examination& examination, const Scene& scene, const ZipTable& table,
                  const std::string& lead) {
    std::optional<Fault> fault;
    Strings more;
    for (const std::string& key : table.keys) {
        if (key == lead || !scene.builds(key)) continue;
        const Pairings pairings(scene, lead, key);
        for (const ZipRow& row : table.rows) {
            const Cell& cell = row.at(key);
            const Cell* written = pairings.contradiction(row);
            if ((written == nullptr && !pairings.is_borrowed(row)) ||
                !scene.builds(lead, row.at(lead).text) || !scene.builds(key, cell.text))
                continue;
            const MigratorStep* step = last_to_mix(scene, row, lead, key);
            if (step == nullptr) continue;
            const std::string pair =
                fmt::format("{} {} with {} {}", lead, row.at(lead).text, key, cell.text);
            if (fault) {
                add_once(more, pair);
                continue;
            }
            fault = mixed_fault(scene, *step, table);
            Finding& finding = fault->finding;
            finding.severity = written != nullptr ? Severity::Error : Severity::Warning;
            finding.message = fmt::format("{} pairs {}, a row that no file wrote",
                                          step->file->source->name(), pair);
            finding.where = {cell.span, "", "written for another row"};
            finding.culprits = {{row.at(lead).span, "", "this row"}};
            if (written != nullptr)
                finding.culprits.emplace_back(written->span, "", "written for it");
            const Entry* ordering = step->file->migrator.ordering_of(key);
            const EntryPtr& own = step->file->find(step->own.keys[0]);
            finding.culprits.emplace_back(ordering != nullptr ? ordering->span : own->span, "",
                                          ordering != nullptr
                                              ? "this ordering sorts the key apart from its zip"
                                              : "each key of this migrator is merged on its own");
        }
    }
    if (!fault) return;
    if (!more.empty()) fault->finding.notes.push_back("also: " + values_in_words(std::move(more)));
    examination.add(scene, std::move(*fault));
}

/// A migrator with one value for a key of a longer zip reaches only the first row.
void report_short_column(Examination& examination, const Scene& scene, const MigratorStep& step) {
    if (step.file->migrator.operation || step.file->find(step.lead)) return;
    const ZipTable last(scene.spec(), step.after.keys);
    for (const std::string& key : step.own.keys) {
        const Cells own = step.own.distinct(key);
        const std::size_t given = step.file->find(key)->values.size();
        if (own.size() != 1 || given >= step.before.rows.size() || !scene.builds(key)) continue;
        const auto behind = std::ranges::find_if(last.rows, [&](const ZipRow& row) {
            const Cell& cell = row.at(key);
            return is_lower_version(cell.text, own[0].text) && scene.migrator_of(cell) == nullptr &&
                   scene.builds(key, cell.text) && scene.builds(step.lead, row.at(step.lead).text);
        });
        if (behind == last.rows.end()) continue;
        const Cell& cell = behind->at(key);
        examination.add(
            scene,
            {.finding = {.rule = "mixed-row",
                         .severity = Severity::Warning,
                         .message = fmt::format("{} raises {} to {} in only part of its zip: {} {} "
                                                "stays on {}",
                                                step.file->source->name(), key, own[0].text,
                                                step.lead, behind->at(step.lead).text, cell.text),
                         .where = {own[0].span, "", counted(given, "value")},
                         .culprits = {{cell.span, "", "not reached"}},
                         .notes = {"values are merged by position, so write one for each row"}},
             .keys = last.keys});
    }
}

}  // namespace

void lint_mixed_rows(Examination& examination, const Scene& scene) {
    std::set<Strings> done;
    for (const MigratorStep& step : scene.steps()) {
        const ZipTable table(scene.spec(), zip_of(scene.spec(), step.lead));
        if (table.keys.size() < 2 || table.rows.size() < 2) continue;
        report_short_column(examination, scene, step);
        if (done.insert(table.keys).second)
            report_mixed(examination, scene, table, scene.lead_of(table));
    }
}

}  // namespace varsolve
