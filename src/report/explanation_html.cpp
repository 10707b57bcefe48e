
#include "base/disk.hpp"
#include "report/explanation.hpp"
#include "report/findings.hpp"

namespace varsolve {
namespace {

/// Text for an element or a quoted attribute. Line breaks stay.
std::string html_text(std::string_view text) {
    Strings lines;
    for (const std::string_view line : split(text, '\n')) lines.push_back(printable(line));
    std::string result = replace_all(join(lines, "\n"), "&", "&amp;");
    return replace_all(replace_all(replace_all(result, "<", "&lt;"), ">", "&gt;"), "\"", "&quot;");
}

std::string findings_html(const std::vector<Finding>& findings) {
    std::string result;
    for (const Finding& finding : findings) {
        result += fmt::format("<pre class=\"{}\">{}</pre>\n", to_string(finding.severity),
                              html_text(findings_text({finding}, {})));
    }
    return result;
}

std::string trace_row_html(const RowChange& row, const Strings& keys) {
    using enum RowChange::State;
    std::string result = row.state == Kept  ? "<tr><td></td>"
                         : row.state == New ? "<tr class=\"new\"><td>+</td>"
                                            : "<tr class=\"gone\"><td>&minus;</td>";
    for (const std::string& key : keys) {
        const Cell* cell = row.row.cell(key);
        const bool changed = contains(row.changed, key);
        if (cell == nullptr) {
            result += "<td class=\"missing\">no value</td>";
            continue;
        }
        result += fmt::format("<td{} title=\"{}\">{}</td>", changed ? " class=\"changed\"" : "",
                              html_text(origin_in_words(cell->span)), html_text(cell->text));
    }
    return result + "</tr>\n";
}

/// One grid for all the steps, so that a column can be followed from file to file.
std::string trace_html(const Trace& trace) {
    const std::size_t columns = trace.keys.size() + 1;
    std::string result = "<table>\n<thead><tr><td></td>";
    for (const std::string& key : trace.keys) result += fmt::format("<th>{}</th>", html_text(key));
    result += "</tr></thead>\n";
    for (const TraceStep& step : trace.steps) {
        result += fmt::format("<tbody><tr><th colspan=\"{}\">after {}", columns,
                              html_text(file_in_words(*step.stage->file->source)));
        for (const std::string& remark : step.remarks)
            result += fmt::format("<p>{}</p>", html_text(remark));
        result += "</th></tr>\n";
        for (const RowChange& row : step.rows) result += trace_row_html(row, trace.keys);
        if (const Strings idle = idle_files_after(step); !idle.empty()) {
            result +=
                fmt::format("<tr><td class=\"idle\" colspan=\"{}\">not changed by {}</td></tr>\n",
                            columns, html_text(join_and(idle)));
        }
        result += "</tbody>\n";
    }
    return result + "</table>\n";
}

std::string history_html(const std::string& key, const std::vector<ValueHistory>& history) {
    if (history.empty()) return fmt::format("<p>No file defines {}.</p>\n", html_text(key));
    std::string result = "<table class=\"history\">\n";
    for (const ValueHistory& value : history) {
        result += fmt::format("<tbody><tr><th colspan=\"2\" class=\"{}\">{}</th></tr>\n",
                              value.built ? "built" : "lost", html_text(key + "=" + value.value));
        for (const auto& event : value.events) {
            result += fmt::format("<tr><td>{}</td><td>{}</td></tr>\n",
                                  html_text(origin_in_words(event.span)), html_text(event.text));
        }
        result += "</tbody>\n";
    }
    return result + "</table>\n";
}

std::string platform_html(const PlatformExplanation& platform, const Question& question) {
    std::string result = fmt::format("<h2 id=\"{0}\">{0} <small>{1}</small></h2>\n<section>\n",
                                     html_text(platform.matrix->platform.str()),
                                     html_text(platform_summary(*platform.matrix)));
    for (const Trace& trace : platform.traces) result += trace_html(trace);
    if (question.key) result += history_html(*question.key, platform.history);
    return result + "</section>\n";
}

}  // namespace

std::string explanation_html(const Explanation& explanation, const Document& document) {
    std::string links;
    std::string body = findings_html(document.findings) + findings_html(explanation.answers);
    for (const PlatformExplanation& platform : explanation.platforms) {
        links +=
            fmt::format("<a href=\"#{0}\">{0}</a>\n", html_text(platform.matrix->platform.str()));
        body += platform_html(platform, explanation.question);
    }
    return fmt::format(
        fmt::runtime(embedded_file("explain.html")->text()),
        html_text(explanation.matrix->inputs.root), embedded_file("explain.css")->text(),
        html_text(document.emulates),
        document.pinning.empty() ? "no pinning" : "the pinning " + html_text(document.pinning),
        links, body);
}

}  // namespace varsolve
