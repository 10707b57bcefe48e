#include "explain/explain.hpp"

namespace varsolve {
namespace {

Strings values_ever_written(const PlatformMatrix& platform, const std::string& key) {
    Strings values;
    const auto add = [&](const Entry* entry) {
        if (entry == nullptr || entry->key != key) return;
        for (const Cell& cell : entry->values) add_once(values, cell.text);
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

std::vector<ValueHistory::Event> events_of(const PlatformMatrix& platform, const Wanted& wanted) {
    std::vector<ValueHistory::Event> events;
    const auto add_setting = [&](Span span) {
        events.push_back({"set", span, events.empty() ? "is set" : "is set again"});
    };

    for (const Stage& stage : platform.stages) {
        const Cell* cell = wanted.find_in(stage.spec.find(wanted.key));
        if (cell != nullptr && (events.empty() || cell->span.file == stage.file->source)) {
            add_setting(cell->span);
        } else if (const auto within = lost_within(stage, wanted)) {
            for (const Label& asked : within->culprits) add_setting(asked.whole_line());
            events.push_back(event_of(*within, wanted));
        } else if (const auto lost = lost_to(stage, wanted)) {
            events.push_back(event_of(*lost, wanted));
        }
    }
    return events;
}

std::vector<ValueHistory> history_of(const Matrix& matrix, const Solution& solution,
                                     const PlatformMatrix& platform, const std::string& key) {
    std::vector<ValueHistory> history;
    for (const std::string& value : values_ever_written(platform, key)) {
        const Wanted wanted{key, value, true};
        ValueHistory& entry =
            history.emplace_back(ValueHistory{value, events_of(platform, wanted)});
        const Finding outcome = why_not(matrix, solution, platform, wanted);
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
        if (key) {
            part.traces = {trace_key(matrix, platform, *key)};
            part.history = history_of(matrix, solution, platform, *key);
        }
        if (wanted) {
            Trace trace = trace_key(matrix, platform, wanted->key);
            if (!key || !contains(trace.keys, *key)) part.traces.push_back(std::move(trace));
            merge_finding(result.answers, why_not(matrix, solution, platform, *wanted));
        }
        if (!key && !wanted) part.traces = trace_platform(matrix, platform);
        std::erase_if(part.traces, [](const Trace& trace) {
            return std::ranges::none_of(trace.steps, &TraceStep::matters);
        });
    }
    return result;
}

}  // namespace varsolve
