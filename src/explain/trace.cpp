#include "explain/trace.hpp"

#include <set>

#include "smithy/variants/zip_table.hpp"

namespace varsolve {
namespace {

/// What a row says, wherever that was written.
std::map<std::string_view, std::string_view> row_texts(const Row& row) {
    std::map<std::string_view, std::string_view> result;
    for (const auto& [key, cell] : row) result[key] = cell->text;
    return result;
}

/// For each of `rows`, whether `others` has its like. Each of those is used once, in its own
/// position if it can be.
std::vector<bool> rows_found_in(const std::vector<Row>& rows, const std::vector<Row>& others) {
    std::vector<bool> found(rows.size());
    std::multiset<decltype(row_texts({}))> moved;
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

/// Marks the values that differ from `other`'s, or all of them if there is no `other`.
RowChange marked_row(RowChange::State state, const Row& row, const Row* other) {
    RowChange result{state, row};
    for (const Row* side : {&row, other != nullptr ? other : &row}) {
        for (const auto& [key, cell] : *side) {
            if (other == nullptr || !row.has(key, cell->text) || !other->has(key, cell->text))
                add_once(result.changed, key);
        }
    }
    return result;
}

/// A row that only moved is kept. One that took the position of a lost row is compared with it.
std::vector<RowChange> compare_tables(const std::vector<Row>& before,
                                      const std::vector<Row>& after) {
    using enum RowChange::State;
    const std::vector<bool> survives = rows_found_in(before, after);
    const std::vector<bool> kept = rows_found_in(after, before);
    std::vector<RowChange> rows;
    for (std::size_t i = 0; i < std::max(before.size(), after.size()); ++i) {
        const Row* gone = i < before.size() && !survives[i] ? &before[i] : nullptr;
        const Row* fresh = i < after.size() && !kept[i] ? &after[i] : nullptr;
        if (gone != nullptr) rows.push_back(marked_row(Gone, *gone, fresh));
        if (fresh != nullptr) {
            rows.push_back(marked_row(New, *fresh, gone));
        } else if (i < after.size()) {
            rows.push_back(marked_row(Kept, after[i], &after[i]));
        }
    }
    return rows;
}

Strings redefinition_remarks(const std::vector<const Decision*>& decisions) {
    Strings remarks;
    for (const Decision* decision : decisions) {
        const Entry& entry = *decision->entry;
        remarks.push_back(fmt::format("line {} defines {} again, in place of the {} at line {}",
                                      decision->decided.line, entry.key,
                                      counted(entry.values.size(), "value"), entry.span.line));
    }
    return remarks;
}

Strings table_remarks(const Matrix& matrix, const Stage& stage, const Strings& keys) {
    Strings remarks;
    const MigratorChoice* choice = matrix.choice_of(stage.file->source);
    if (choice != nullptr && choice->applied && choice->applied->text() != choice->local->text()) {
        remarks.push_back(
            fmt::format("it applies in place of {}, which differs", choice->local->path()));
    }
    Strings loose;
    for (const std::string& key : keys) {
        if (keys.size() > 1 && stage.spec.group_of(key) == nullptr) loose.push_back(key);
    }
    if (!loose.empty()) remarks.push_back("not zipped yet: " + join(loose, ", "));
    return remarks;
}

Trace trace_keys(const Matrix& matrix, const PlatformMatrix& platform, const StageIndex& index,
                 Strings keys) {
    Trace trace{std::move(keys)};
    std::vector<Row> before;
    for (const Stage* stage : index.of_keys(trace.keys)) {
        std::vector<Row> after = ZipTable(stage->spec, trace.keys).rows;
        Strings remarks = redefinition_remarks(index.redefinitions(*stage, trace.keys));
        if (!remarks.empty() || !std::ranges::equal(before, after, {}, row_texts, row_texts)) {
            append(remarks, table_remarks(matrix, *stage, trace.keys));
            const bool is_first = stage == platform.stages.data();
            trace.steps.push_back(
                {stage, compare_tables(is_first ? after : before, after), std::move(remarks)});
        }
        before = std::move(after);
    }
    const Stage* next = platform.stages.data() + platform.stages.size();
    for (auto step = trace.steps.rbegin(); step != trace.steps.rend(); ++step) {
        step->idle = {step->stage + 1, next};
        next = step->stage;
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
    for (const Entry* entry : platform.recipe.skip_keys) keys.insert(entry->key);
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
        return step.stage->kind != Stage::Kind::Pinning || step.rows.size() > 1;
    });
}

}  // namespace

Trace trace_key(const Matrix& matrix, const PlatformMatrix& platform, const StageIndex& index,
                const std::string& key) {
    return trace_keys(
        matrix, platform, index,
        platform.stages.empty() ? Strings{key} : platform.stages.back().spec.zip_of(key));
}

std::vector<Trace> trace_platform(const Matrix& matrix, const PlatformMatrix& platform,
                                  const StageIndex& index) {
    if (platform.stages.empty()) return {};
    const VariantSpec& last = platform.stages.back().spec;
    const std::set<std::string> keys = keys_in_play(platform);
    std::vector<Trace> traces;
    for (const ZipGroup& group : last.zip_groups) {
        const auto in_play = [&](const Cell& key) { return keys.contains(key.text); };
        if (std::ranges::any_of(group.keys, in_play)) {
            traces.push_back(trace_keys(matrix, platform, index, texts(group.keys)));
        }
    }
    for (const std::string& key : keys) {
        if (last.group_of(key) != nullptr || last.is_extended(key)) continue;
        Trace lone = trace_keys(matrix, platform, index, {key});
        if (is_worth_showing(lone)) traces.push_back(std::move(lone));
    }
    return traces;
}

}  // namespace varsolve
