#include "edit/proposals.hpp"
#include "lint/migrators.hpp"

namespace varsolve::rules::mixed_row {

/// What the files say about which values of one key go with which rows.
class Pairings {
public:
    Pairings(const RenderedPlatform& platform, const std::string& main_key, const std::string& key)
        : main_key_(main_key), key_(key) {
        const Entry* main_values = nullptr;
        for (const Stage& stage : platform.render.stages) {
            if (stage.kind != Stage::Kind::Migrator) {
                add_rows(stage.spec.find(main_key), stage.spec.find(key));
                if (main_values == nullptr) main_values = stage.spec.find(main_key);
            } else if (!stage.file->migrator.additional_zip_keys.empty()) {
                // Widening a zip pairs the key's one value with every row.
                if (const Entry* column = platform.render.stages.front().spec.find(key))
                    for_any_row_.insert(column->values[0].text);
            }
            const EntryPtr& column = stage.file->find(key);
            if (!column) continue;
            const EntryPtr& own_main_values = stage.file->find(main_key);
            const bool is_constant = ZipTable({column.get()}).distinct(key).size() == 1;
            if (own_main_values) {
                add_rows(own_main_values.get(), column.get());
                if (is_constant && column->values.size() > 1)
                    constant_.insert(column->values[0].text);
            } else if (is_constant) {
                for_any_row_.insert(column->values[0].text);
            } else if (stage.kind == Stage::Kind::Migrator) {
                add_rows(main_values, column.get());
            }
        }
    }

    /// The value that some file gives this row's main_key, if none gives the row's own.
    const Cell* contradiction(const Row& row) const {
        const auto found = rows_.find(row.text(main_key_));
        if (found == rows_.end() || is_written(row)) return nullptr;
        const Cells& cells = found->second;
        const auto beside = std::ranges::find_if(cells, [&](const Cell& cell) {
            return cell.span.file == row.at(main_key_)->span.file;
        });
        return beside != cells.end() ? &*beside : &cells.back();
    }

    /// Whether the value was written for other rows only.
    bool is_borrowed(const Row& row) const {
        return !is_written(row) && !constant_.contains(row.text(key_));
    }

private:
    void add_rows(const Entry* main_values, const Entry* column) {
        if (main_values == nullptr || column == nullptr) return;
        for (std::size_t i = 0; i < std::min(main_values->values.size(), column->values.size());
             ++i)
            rows_[main_values->values[i].text].push_back(column->values[i]);
    }

    bool is_written(const Row& row) const {
        const std::string& value = row.text(key_);
        const auto found = rows_.find(row.text(main_key_));
        return for_any_row_.contains(value) ||
               (found != rows_.end() && find_cell(found->second, value) != nullptr);
    }

    const std::string& main_key_;
    const std::string& key_;
    std::map<std::string, Cells> rows_;
    std::set<std::string> for_any_row_;
    /// Values that fill a whole column, which says nothing about any one row.
    std::set<std::string> constant_;
};

/// The last migrator that moved this key against the main_key.
const MigratorStep* last_to_mix(const RenderedPlatform& platform, const Row& row,
                                const std::string& main_key, const std::string& key) {
    const auto pairs_them = [&](const Row& other) {
        return other.has(main_key, row.text(main_key)) && other.has(key, row.text(key));
    };
    const MigratorStep* found = nullptr;
    for (const MigratorStep& step : platform.steps()) {
        if (std::ranges::any_of(step.after.rows, pairs_them) &&
            std::ranges::none_of(step.before.rows, pairs_them))
            found = &step;
    }
    return found;
}

Fault& report(const MigratorStep& step, const ZipTable& table, const std::string& key,
              const Cell& cell, const std::string& pair) {
    const RenderedPlatform& platform = step.platform;
    Fault& fault =
        platform.report(pair, {cell.span, "written for another row"},
                        fmt::format("{} pairs {}, a row that no file wrote", step.name(), pair));
    fault.notes = copy_remarks(platform.matrix, step.file->source);
    const Entry* ordering = step.file->migrator.ordering_of(key);
    fault.culprits = {ordering != nullptr
                          ? Label(ordering->span, "this ordering sorts the key apart from its zip")
                          : Label(step.file->find(step.own.keys[0])->span,
                                  "each key of this migrator is merged on its own")};
    fault.keys = table.keys;
    fault.edits = [&step, keys = table.keys](const Strings&) {
        Edits edits = migrator_withdrawals(step.platform.matrix, Span{step.file->source}, keys);
        for (Edit& edit : edits) edit.where = {};
        return edits;
    };
    return fault;
}

void check_pairs(const RenderedPlatform& platform, const ZipTable& table,
                 const std::string& main_key) {
    Fault* fault = nullptr;

    for (const std::string& key : table.keys) {
        if (key == main_key || !platform.builds(key)) continue;
        const Pairings pairings(platform, main_key, key);
        for (const Row& row : table.rows) {
            const Cell* written = pairings.contradiction(row);
            if ((written == nullptr && !pairings.is_borrowed(row)) ||
                !platform.builds(main_key, row.text(main_key)) ||
                !platform.builds(key, row.text(key)))
                continue;
            const MigratorStep* step = last_to_mix(platform, row, main_key, key);
            if (step == nullptr) continue;
            const std::string pair =
                fmt::format("{} {} with {} {}", main_key, row.text(main_key), key, row.text(key));
            if (fault != nullptr) {
                add_once(fault->parts, pair);
                continue;
            }
            fault = &report(*step, table, key, *row.at(key), pair);
            if (written == nullptr) fault->severity = Severity::Warning;
            if (written != nullptr)
                fault->culprits.insert(fault->culprits.begin(), {written->span, "written for it"});
            fault->culprits.insert(fault->culprits.begin(), {row.at(main_key)->span, "this row"});
        }
    }
    if (fault != nullptr && !fault->parts.empty())
        fault->notes.push_back("also: " + join_few(fault->parts));
}

/// A migrator with one value for a key of a longer zip reaches only the first row.
void check_short_column(const MigratorStep& step, const ZipTable& last) {
    const RenderedPlatform& platform = step.platform;
    if (step.file->migrator.operation || step.file->find(step.main_key)) return;
    for (const std::string& key : step.own.keys) {
        const Cells own = step.own.distinct(key);
        const std::size_t given = step.file->find(key)->values.size();
        if (own.size() != 1 || given >= step.before.rows.size() || !platform.builds(key)) continue;
        const auto behind = std::ranges::find_if(last.rows, [&](const Row& row) {
            const Cell& cell = *row.at(key);
            return is_lower_version(cell.text, own[0].text) &&
                   platform.render.migrator_of(cell) == nullptr &&
                   platform.builds(key, cell.text) &&
                   platform.builds(step.main_key, row.text(step.main_key));
        });
        if (behind == last.rows.end()) continue;
        Fault& fault = platform.report(
            key, {own[0].span, counted(given, "value")},
            fmt::format("{} raises {} to {} in only part of its zip: {} {} stays on {}",
                        step.name(), key, own[0].text, step.main_key, behind->text(step.main_key),
                        behind->text(key)));
        fault.severity = Severity::Warning;
        fault.culprits = {{behind->at(key)->span, "not reached"}};
        fault.notes = {"values are merged by position, so write one for each row"};
        fault.keys = last.keys;
    }
}

void check_platform(const RenderedPlatform& platform) {
    std::set<Strings> done;
    for (const MigratorStep& step : platform.steps()) {
        const ZipTable table(platform.spec(), platform.spec().zip_of(step.main_key));
        if (table.keys.size() < 2 || table.rows.size() < 2) continue;
        check_short_column(step, table);
        if (done.insert(table.keys).second)
            check_pairs(platform, table, platform.main_key_of(table));
    }
}

extern const Rule rule{.name = "mixed-row",
                       .summary = "A migrator has put together a row that no file wrote.",
                       .page = R"(
A migrator merges each key on its own, so the values of a zip can slip against each other. For
example, CUDA 10.2 gets the image of 10.1. Or the migrator has one `numpy` for a zip of three rows,
which reaches only the first. It is a warning when no file says what the row should have.

Delete the migrator, write a value for each row, or use `operation: key_add`.)",
                       .check_platform = check_platform};

}  // namespace varsolve::rules::mixed_row
