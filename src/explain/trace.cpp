#include "explain/trace.hpp"

#include <fmt/core.h>

#include <set>

#include "explain/loss.hpp"

namespace varsolve {
namespace {

using TableRow = std::vector<const Cell*>;
using RowTexts = std::vector<std::optional<std::string_view>>;

std::vector<TableRow> table_of(const VariantSpec& spec, const Strings& keys) {
    std::vector<TableRow> rows;
    for (std::size_t column = 0; column < keys.size(); ++column) {
        const Entry* entry = spec.find(keys[column]);
        for (std::size_t row = 0; entry != nullptr && row < entry->values.size(); ++row) {
            if (row == rows.size()) rows.emplace_back(keys.size());
            rows[row][column] = &entry->values[row];
        }
    }
    return rows;
}

RowTexts row_texts(const TableRow& row) {
    RowTexts result(row.size());
    for (std::size_t i = 0; i < row.size(); ++i) {
        if (row[i] != nullptr) result[i] = row[i]->text;
    }
    return result;
}

/// For each of `rows`, whether `others` has its like. Each of those is used once, in its own
/// position if it can be.
std::vector<bool> rows_found_in(const std::vector<TableRow>& rows,
                                const std::vector<TableRow>& others) {
    std::vector<bool> found(rows.size());
    std::multiset<RowTexts> moved;
    for (std::size_t i = 0; i < others.size(); ++i) {
        if (i < rows.size() && row_texts(rows[i]) == row_texts(others[i])) {
            found[i] = true;
        } else {
            moved.insert(row_texts(others[i]));
        }
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (!found[i]) found[i] = !moved.extract(row_texts(rows[i])).empty();
    }
    return found;
}

/// Marks the cells that differ from `other`'s, or all of them if there is no `other`.
TraceRow marked_row(TraceRow::State state, const TableRow& row, const TableRow* other) {
    const RowTexts own = row_texts(row);
    const RowTexts others = other != nullptr ? row_texts(*other) : RowTexts(row.size());
    TraceRow result{state};
    for (std::size_t i = 0; i < row.size(); ++i)
        result.values.push_back({row[i], own[i] != others[i]});
    return result;
}

/// A row that only moved is kept. One that took the position of a lost row is compared with it.
std::vector<TraceRow> compare_tables(const std::vector<TableRow>& before,
                                     const std::vector<TableRow>& after) {
    using enum TraceRow::State;
    const std::vector<bool> survives = rows_found_in(before, after);
    const std::vector<bool> kept = rows_found_in(after, before);
    std::vector<TraceRow> rows;
    for (std::size_t i = 0; i < std::max(before.size(), after.size()); ++i) {
        const TableRow* gone = i < before.size() && !survives[i] ? &before[i] : nullptr;
        const TableRow* fresh = i < after.size() && !kept[i] ? &after[i] : nullptr;
        if (gone != nullptr) rows.push_back(marked_row(Gone, *gone, fresh));
        if (fresh != nullptr) {
            rows.push_back(marked_row(New, *fresh, gone));
        } else if (i < after.size()) {
            rows.push_back(marked_row(Kept, after[i], &after[i]));
        }
    }
    return rows;
}

Strings shadowing_remarks(const ConfigFile& file, const Strings& keys) {
    Strings remarks;
    for (const EntryPtr& entry : file.shadowed) {
        if (!contains(keys, entry->key) || entry->values.empty()) continue;
        remarks.push_back(fmt::format("line {} defines {} again, in place of the {} at line {}",
                                      last_definition(file, entry->key).line, entry->key,
                                      counted(entry->values.size(), "value"), entry->span.line));
    }
    return remarks;
}

Strings table_remarks(const Matrix& matrix, const Stage& stage, const Strings& keys) {
    Strings remarks;
    for (const MigratorChoice& choice : matrix.migrators) {
        if (choice.applied.get() == stage.file->source &&
            choice.applied->text() != choice.local->text()) {
            remarks.push_back(
                fmt::format("it applies in place of {}, which differs", choice.local->path()));
        }
    }
    Strings loose;
    for (const std::string& key : keys) {
        if (keys.size() > 1 && stage.spec.group_of(key) == nullptr) loose.push_back(key);
    }
    if (!loose.empty()) remarks.push_back("not zipped yet: " + join(loose, ", "));
    return remarks;
}

Trace trace_keys(const Matrix& matrix, const PlatformMatrix& platform, Strings keys) {
    Trace trace{std::move(keys)};
    std::vector<TableRow> before;
    for (const Stage& stage : platform.stages) {
        std::vector<TableRow> after = table_of(stage.spec, trace.keys);
        TraceStep step{&stage, compare_tables(trace.steps.empty() ? after : before, after),
                       shadowing_remarks(*stage.file, trace.keys)};
        step.matters =
            !step.remarks.empty() || !std::ranges::equal(before, after, {}, row_texts, row_texts);
        if (step.matters) {
            std::ranges::move(table_remarks(matrix, stage, trace.keys),
                              std::back_inserter(step.remarks));
        }
        trace.steps.push_back(std::move(step));
        before = std::move(after);
    }
    return trace;
}

/// The keys that the recipe uses. Where that is not known, all that are zipped or set after the
/// pinning.
std::set<std::string> keys_in_play(const PlatformMatrix& platform) {
    std::set<std::string> keys;
    for (const Job& job : platform.jobs) {
        for (const auto& [key, cells] : job.values) keys.insert(key);
    }
    for (const SkippedVariant& skipped : platform.recipe.skipped) {
        for (const Entry* entry : skipped.used) keys.insert(entry->key);
    }
    if (!keys.empty()) return keys;
    for (const Stage& stage : platform.stages) {
        for (const ZipGroup& group : stage.spec.zip_groups) {
            for (const Cell& key : group.keys) keys.insert(key.text);
        }
        if (stage.kind == Stage::Kind::Pinning) continue;
        for (const EntryPtr& entry : stage.file->entries) keys.insert(entry->key);
    }
    return keys;
}

bool is_worth_showing(const Trace& lone) {
    return std::ranges::any_of(lone.steps, [](const TraceStep& step) {
        return step.matters && (step.stage->kind != Stage::Kind::Pinning || step.rows.size() > 1);
    });
}

}  // namespace

Trace trace_key(const Matrix& matrix, const PlatformMatrix& platform, const std::string& key) {
    const ZipGroup* group =
        platform.stages.empty() ? nullptr : platform.stages.back().spec.group_of(key);
    return trace_keys(matrix, platform, group != nullptr ? texts(group->keys) : Strings{key});
}

std::vector<Trace> trace_platform(const Matrix& matrix, const PlatformMatrix& platform) {
    if (platform.stages.empty()) return {};
    const VariantSpec& last = platform.stages.back().spec;
    const std::set<std::string> keys = keys_in_play(platform);
    std::vector<Trace> traces;
    for (const ZipGroup& group : last.zip_groups) {
        const auto in_play = [&](const Cell& key) { return keys.contains(key.text); };
        if (std::ranges::any_of(group.keys, in_play)) {
            traces.push_back(trace_keys(matrix, platform, texts(group.keys)));
        }
    }
    for (const std::string& key : keys) {
        if (last.group_of(key) != nullptr || last.is_extended(key)) continue;
        Trace lone = trace_keys(matrix, platform, {key});
        if (is_worth_showing(lone)) traces.push_back(std::move(lone));
    }
    return traces;
}

}  // namespace varsolve
