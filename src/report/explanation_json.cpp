#include <nlohmann/json.hpp>

#include "report/explanation.hpp"
#include "report/json.hpp"

namespace varsolve {
namespace {

Json trace_row_json(const RowChange& row, const Strings& keys) {
    using enum RowChange::State;
    Json cells = Json::array();
    for (const std::string& key : keys) {
        const Cell* cell = row.row.cell(key);
        const bool changed = contains(row.changed, key);
        Json json{{"value", cell != nullptr ? Json(cell->text) : Json()}, {"changed", changed}};
        json.update(origin_json(cell != nullptr ? cell->span : Span{}));
        cells.push_back(std::move(json));
    }
    return {{"state", row.state == Kept  ? "kept"
                      : row.state == New ? "new"
                                         : "gone"},
            {"cells", std::move(cells)}};
}

Json trace_json(const Trace& trace) {
    Json steps = Json::array();
    for (const TraceStep& step : trace.steps) {
        Json rows = Json::array();
        for (const RowChange& row : step.rows) rows.push_back(trace_row_json(row, trace.keys));
        steps.push_back({{"file", step.stage->file->source->path()},
                         {"notes", step.remarks},
                         {"rows", std::move(rows)}});
    }
    return {{"keys", trace.keys}, {"steps", std::move(steps)}};
}

Json history_json(const ValueHistory& history) {
    Json events = Json::array();
    for (const auto& event : history.events) {
        Json json{{"kind", event.kind}, {"message", history.value + " " + event.text}};
        json.update(origin_json(event.span));
        events.push_back(std::move(json));
    }
    return {{"value", history.value}, {"built", history.built}, {"events", std::move(events)}};
}

template <class Items, class Convert>
Json json_list(const Items& items, Convert convert) {
    Json list = Json::array();
    for (const auto& item : items) list.push_back(convert(item));
    return list;
}

}  // namespace

void add_explanation(Json& json, const Explanation& explanation) {
    if (explanation.question.why_not)
        json["why_not"] = json_list(explanation.answers, finding_json);
    json["platforms"] = json_list(explanation.platforms, [&](const PlatformExplanation& platform) {
        const PlatformMatrix& matrix = *platform.matrix;
        Json part{
            {"platform", matrix.platform.str()},
            {"failed", matrix.failure.has_value()},
            {"job_count", matrix.jobs.size()},
            {"files", json_list(matrix.stages,
                                [](const Stage& stage) { return stage.file->source->path(); })},
            {"tables", json_list(platform.traces, trace_json)}};
        if (explanation.question.key) part["history"] = json_list(platform.history, history_json);
        return part;
    });
}

}  // namespace varsolve
