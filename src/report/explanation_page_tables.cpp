#include "report/explanation_page.hpp"

namespace varsolve {
namespace {

std::string trace_row_html(const RowChange& row, const Strings& keys, std::size_t platform,
                           PageSources& sources) {
    using enum RowChange::State;
    std::string result = row.state == Kept  ? "<tr><td></td>"
                         : row.state == New ? "<tr class=\"new\"><td>+</td>"
                                            : "<tr class=\"gone\"><td>&minus;</td>";
    for (const std::string& key : keys) {
        const Cell* cell = row.row.cell(key);
        result += cell == nullptr
                      ? "<td class=\"missing\">no value</td>"
                      : fmt::format("<td{}>{}</td>",
                                    contains(row.changed, key) ? " class=\"changed\"" : "",
                                    value_button(platform, key, *cell, sources));
    }
    return result + "</tr>\n";
}

/// One grid for all the steps, so that a column can be followed from file to file.
std::string trace_html(const Trace& trace, std::size_t platform, PageSources& sources) {
    const std::size_t columns = trace.keys.size() + 1;
    std::string result = "<div class=\"scroll\"><table class=\"values\">\n<thead><tr><td></td>";
    for (const std::string& key : trace.keys) result += fmt::format("<th>{}</th>", html_text(key));
    result += "</tr></thead>\n";
    for (const TraceStep& step : trace.steps) {
        result += fmt::format("<tbody><tr><th class=\"step\" colspan=\"{}\">after {}", columns,
                              html_text(file_in_words(*step.stage->file->source)));
        for (const std::string& remark : step.remarks)
            result += fmt::format("<p>{}</p>", html_text(remark));
        result += "</th></tr>\n";
        for (const RowChange& row : step.rows)
            result += trace_row_html(row, trace.keys, platform, sources);
        if (const Strings idle = idle_files_after(step); !idle.empty()) {
            result +=
                fmt::format("<tr><td class=\"idle\" colspan=\"{}\">not changed by {}</td></tr>\n",
                            columns, html_text(join_and(idle)));
        }
        result += "</tbody>\n";
    }
    return result + "</table></div>\n";
}

std::string history_html(const std::string& key, const std::vector<ValueHistory>& history,
                         PageSources& sources) {
    if (history.empty()) return fmt::format("<p>No file defines {}.</p>\n", html_text(key));
    std::string result = "<div class=\"scroll\"><table class=\"values history\">\n";
    for (const ValueHistory& value : history) {
        result += fmt::format("<tbody><tr><th colspan=\"2\" class=\"step {}\">{}</th></tr>\n",
                              value.built ? "built" : "lost", html_text(key + "=" + value.value));
        for (const auto& event : value.events) {
            result +=
                fmt::format("<tr><td><button data-place=\"{}\">{}</button></td><td>{}</td></tr>\n",
                            sources.place(event.span), html_text(origin_in_words(event.span)),
                            html_text(event.text));
        }
        result += "</tbody>\n";
    }
    return result + "</table></div>\n";
}

}  // namespace

std::string tables_html(const Explanation& explanation, PageSources& sources) {
    const auto& [key, wanted] = explanation.question;
    std::string result;
    for (std::size_t place = 0; place < explanation.platforms.size(); ++place) {
        const PlatformExplanation& platform = explanation.platforms[place];
        result += fmt::format(
            "<details id=\"{0}\"{1}><summary>{0} <span class=\"dim\">{2}</span></summary>\n"
            "<div class=\"tables\">\n",
            html_text(platform.matrix->platform.str()), key || wanted ? " open" : "",
            html_text(platform_summary(*platform.matrix)));
        for (const Trace& trace : platform.traces) result += trace_html(trace, place, sources);
        if (key) result += history_html(*key, platform.history, sources);
        result += "</div></details>\n";
    }
    return result;
}

}  // namespace varsolve
