#include "explain/explain.hpp"

#include <unordered_set>
#include <utility>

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

/// os_version is no variant key, but people ask about it as one.
std::vector<ValueHistory> os_version_history(const Inputs& inputs, const PlatformMatrix& platform) {
    std::vector<ValueHistory> history;
    if (inputs.is_bare()) return history;
    const auto& settings = inputs.forge().os_versions;
    const std::string own = platform.platform.slug();
    const auto current = platform.environment.find("DEFAULT_LINUX_VERSION");
    for (const auto& [slug, setting] : settings) {
        if (slug != own && settings.contains(own)) continue;
        const bool counts = platform.platform.os == "linux" &&
                            current != platform.environment.end() &&
                            current->second == setting.text;
        auto entry = std::ranges::find(history, setting.text, &ValueHistory::value);
        if (entry == history.end())
            entry = history.insert(entry, {setting.text, {}, counts && !platform.jobs.empty()});
        const char* effect = !counts       ? "does not count here"
                             : slug == own ? "chooses the value of docker_image"
                                           : "stays in force for a platform with no entry";
        entry->events.push_back({"forge-setting", setting.span.whole_line(),
                                 fmt::format("is set for {}, and {}", slug, effect)});
    }
    return history;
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
    if (history.empty() && key == "os_version") return os_version_history(matrix.inputs, platform);
    return history;
}

bool is_defined(const Matrix& matrix, const std::string& key) {
    return std::ranges::any_of(matrix.platforms, [&](const PlatformMatrix& platform) {
        return !values_ever_written(platform, key).empty();
    });
}

/// The key that a name stands for where no file defines it: `py` as in a selector, or `cuda` as in
/// compiler("cuda").
std::string key_meant(const Matrix& matrix, const std::string& name) {
    Strings keys{name, name + "_compiler_version", name + "_version"};
    if (is_one_of(name, {"py", "python_version"})) keys.emplace_back("python");
    if (name == "np") keys.emplace_back("numpy");
    if (is_one_of(name, {"cuda_version", "cudatoolkit"}))
        keys.emplace_back("cuda_compiler_version");
    const auto found =
        std::ranges::find_if(keys, [&](const std::string& key) { return is_defined(matrix, key); });
    return found != keys.end() ? *found : name;
}

/// A version that no file has stands for those that start with it.
Wanted value_meant(const Matrix& matrix, Wanted wanted) {
    const std::string name = std::exchange(wanted.key, key_meant(matrix, wanted.key));
    if (name == "np" && wanted.key != name && wanted.value.size() > 1 &&
        parse_integer(wanted.value))
        wanted.value.insert(1, ".");
    wanted.is_series = std::ranges::none_of(matrix.platforms, [&](const PlatformMatrix& platform) {
        return std::ranges::any_of(values_ever_written(platform, wanted.key),
                                   [&](const std::string& text) { return wanted.matches(text); });
    });
    return wanted;
}

}  // namespace

Explanation explain(const Matrix& matrix, const Solution& solution, Question question) {
    if (question.key) question.key = key_meant(matrix, *question.key);
    if (question.why_not) question.why_not = value_meant(matrix, *question.why_not);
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
