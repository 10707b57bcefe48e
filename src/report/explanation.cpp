#include "report/explanation.hpp"

#include "report/findings.hpp"
#include "report/style.hpp"

namespace varsolve {
namespace {

Table::Fields trace_row_fields(const RowChange& row, const Strings& keys) {
    using enum RowChange::State;
    std::optional<Style::Ink> ink;
    if (row.state != Kept) ink = row.state == New ? Style::Ink::Green : Style::Ink::Red;
    const bool whole = row.changed.size() == keys.size();
    Table::Fields fields{{row.state == Kept ? " " : row.state == New ? "+" : "-", ink}};
    for (const std::string& key : keys) {
        const Cell* cell = row.row.cell(key);
        const bool changed = contains(row.changed, key);
        const std::string text = cell != nullptr ? cell->text : "(none)";
        fields.emplace_back(changed && !whole ? "[" + text + "]" : text,
                            changed ? ink : std::nullopt);
    }
    return fields;
}

std::string trace_text(const Trace& trace, const Style& style) {
    Strings headings{" "};
    append(headings, trace.keys);
    std::string result = "\n  " + style.paint(Style::Ink::Bold, join(trace.keys, " + ")) + "\n";
    for (const TraceStep& step : trace.steps) {
        result += "    after " + printable(file_in_words(*step.stage->file->source)) + "\n";
        for (const std::string& remark : step.remarks) {
            result += "      " + style.paint(Style::Ink::Yellow, "= " + remark) + "\n";
        }
        Table table(trace.keys.size() > 1 ? headings : Strings{});
        for (const RowChange& row : step.rows) table.add_fields(trace_row_fields(row, trace.keys));
        result += table.str(style, 6);
        if (const Strings idle = idle_files_after(step); !idle.empty()) {
            result +=
                "    " + style.paint(Style::Ink::Dim, "not changed by " + join_and(idle)) + "\n";
        }
    }
    return result;
}

std::string history_text(const std::string& key, const std::vector<ValueHistory>& history,
                         const Style& style) {
    if (history.empty()) return fmt::format("  no file defines {}\n", printable(key));
    std::string result;
    for (const ValueHistory& value : history) {
        result += "\n  " +
                  style.paint(value.built ? Style::Ink::Green : Style::Ink::Red,
                              key + "=" + value.value) +
                  "\n";
        Table table;
        for (const auto& event : value.events) table.add({origin_in_words(event.span), event.text});
        result += table.str(style, 4);
    }
    return result;
}

}  // namespace

std::string platform_summary(const PlatformMatrix& platform) {
    if (!platform.failure && platform.jobs.empty() && platform.recipe.skipped_variants > 0) {
        Strings skips;
        for (const Decision& skip : platform.recipe.skips()) add_once(skips, skip.decided.str());
        return "no jobs, skipped at " + join_and(skips);
    }
    if (!platform.failure) return counted(platform.jobs.size(), "job");
    if (platform.stages.empty()) return "the render fails before any file is applied";
    return "the render fails after " + file_in_words(*platform.stages.back().file->source);
}

std::string origin_in_words(Span span) {
    if (span.file == nullptr) return span.str();
    return file_in_words(*span.file) + (span.line > 0 ? fmt::format(":{}", span.line) : "");
}

Strings idle_files_after(const TraceStep& step) {
    constexpr std::size_t kMostNamed = 20;
    const std::size_t named = step.idle.size() > kMostNamed ? kMostNamed - 1 : step.idle.size();
    Strings names;
    for (const Stage& stage : step.idle.first(named)) {
        const SourceFile& file = *stage.file->source;
        names.emplace_back(stage.kind == Stage::Kind::Migrator ? file.name() : file.path());
    }
    if (named < step.idle.size()) names.push_back(fmt::format("{} more", step.idle.size() - named));
    return names;
}

std::string explanation_text(const Explanation& explanation, const Style& style) {
    const auto& [key, wanted] = explanation.question;
    const bool any_job = explanation.matrix->job_count() > 0;
    Strings parts;
    for (const PlatformExplanation& platform : explanation.platforms) {
        if (wanted && !key) break;
        std::string& part = parts.emplace_back(
            fmt::format("{}: {}\n", style.paint(Style::Ink::Blue, platform.matrix->platform.str()),
                        printable(platform_summary(*platform.matrix))));
        if (any_job && !key && platform.matrix->jobs.empty() && !platform.matrix->failure) {
            part += fmt::format("  --platform {} shows its tables\n", platform.matrix->platform);
            continue;
        }
        for (const Trace& trace : platform.traces) part += trace_text(trace, style);
        if (key) part += history_text(*key, platform.history, style);
    }
    if (!explanation.answers.empty()) parts.push_back(findings_text(explanation.answers, style));
    return join(parts, "\n");
}

}  // namespace varsolve
