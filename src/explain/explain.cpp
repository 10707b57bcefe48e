#include "explain/explain.hpp"

#include <unordered_set>

namespace varsolve {
namespace {

Strings values_ever_written(const PlatformMatrix& platform, const std::string& key) {
    Strings values;
    std::unordered_set<std::string_view> seen;
    const auto add = [&](const Entry* entry) {
        if (entry == nullptr || entry->key != key) return;
        for (const Cell& cell : entry->values) {
            if (seen.insert(cell.text).second) values.push_back(cell.text);
        }
    };
    for (const Stage& stage : platform.stages) {
        for (const EntryPtr& entry : stage.file->redefined) add(entry.get());
        add(stage.file->find(key).get());
    }
    if (platform.space) add(platform.space->spec().find(key));
    return values;
}

ValueHistory::Event event_of(const Finding& answer, const Wanted& wanted) {
    return {answer.rule, answer.where.whole_line(), answer.message.substr(wanted.str().size() + 1)};
}

std::vector<ValueHistory::Event> events_of(const Stages& stages, const Wanted& wanted) {
    std::vector<ValueHistory::Event> events;
    const auto add_setting = [&](Span span) {
        events.push_back({"set", span, events.empty() ? "is set" : "is set again"});
    };

    for (const Stage* stage : stages) {
        const Cell* cell = wanted.find_in(stage->spec.find(wanted.key));
        if (cell != nullptr && (events.empty() || cell->span.file == stage->file->source)) {
            add_setting(cell->span);
        } else if (const auto within = lost_within(*stage, wanted)) {
            for (const Label& asked : within->culprits) add_setting(asked.whole_line());
            events.push_back(event_of(*within, wanted));
        } else if (const auto lost = lost_to(*stage, wanted)) {
            events.push_back(event_of(*lost, wanted));
        }
    }
    return events;
}

std::vector<ValueHistory> history_of(const Matrix& matrix, const Solution& solution,
                                     const PlatformMatrix& platform, const StageIndex& index,
                                     const std::string& key) {
    std::vector<ValueHistory> history;
    auto stages = index.of_values(key);
    for (const std::string& value : values_ever_written(platform, key)) {
        const Wanted wanted{key, value, true};
        ValueHistory& entry =
            history.emplace_back(ValueHistory{value, events_of(stages[value], wanted)});
        const Finding outcome = why_not(matrix, solution, platform, wanted, stages[value]);
        entry.built = outcome.rule == "built";
        const bool told = !entry.events.empty() && entry.events.back().kind == outcome.rule;
        if (!told) entry.events.push_back(event_of(outcome, wanted));
    }
    return history;
}

}  // namespace

Explanation explain(const Matrix& matrix, const Solution& solution, Question question) {
    Explanation result{&matrix, std::move(question)};
    const auto& [key, wanted] = result.question;
    for (const PlatformMatrix& platform : matrix.platforms) {
        PlatformExplanation& part = result.platforms.emplace_back(PlatformExplanation{&platform});
        const StageIndex index(platform);
        if (key) {
            part.traces = {trace_key(matrix, platform, index, *key)};
            part.history = history_of(matrix, solution, platform, index, *key);
        }
        if (wanted) {
            Trace trace = trace_key(matrix, platform, index, wanted->key);
            if (!key || !contains(trace.keys, *key)) part.traces.push_back(std::move(trace));
            merge_finding(result.answers, why_not(matrix, solution, platform, *wanted));
        }
        if (!key && !wanted) part.traces = trace_platform(matrix, platform, index);
        std::erase_if(part.traces, [](const Trace& trace) { return trace.steps.empty(); });
    }
    return result;
}

}  // namespace varsolve
