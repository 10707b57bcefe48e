#include "report/explanation_page.hpp"

#include "report/findings.hpp"

namespace varsolve {
namespace {

std::string excerpt_html(const Label& span, PageSources& sources) {
    constexpr std::size_t kLineBytes = 500;
    std::string result =
        fmt::format(R"(<p><button data-place="{}">{}</button> {}</p>)", sources.place(span),
                    html_text(origin_in_words(span)), html_text(span.remark));
    if (span.line == 0) return result;
    std::string_view line = span.file->line(span.line);
    std::size_t size = std::min(line.size(), kLineBytes);
    while (size > 0 && size < line.size() && !starts_character(line[size])) --size;
    line = line.substr(0, size);
    const std::size_t begin = std::min<std::size_t>(std::max(span.column - 1, 0), size);
    const std::size_t end = span.end_line == span.line && span.end_column > span.column
                                ? std::min<std::size_t>(span.end_column - 1, size)
                                : size;
    return result +
           fmt::format("<pre>{}<mark>{}</mark>{}</pre>\n", html_text(line.substr(0, begin)),
                       html_text(line.substr(begin, end - begin)), html_text(line.substr(end)));
}

std::string repair_html(const std::string& sentence, std::string_view diff) {
    std::string lines;
    for (const std::string_view line : split_lines(diff)) {
        const char* tag = line.starts_with('+') ? "ins" : line.starts_with('-') ? "del" : "span";
        lines += fmt::format("<{0}>{1}</{0}>\n", tag, html_text(line));
    }
    return fmt::format("<details class=\"repair\"><summary>{}</summary><pre>{}</pre></details>\n",
                       html_text(sentence), lines);
}

}  // namespace

std::string findings_html(const std::vector<Finding>& findings, PageSources& sources) {
    std::string result;
    for (const Finding& finding : findings) {
        result += fmt::format("<article class=\"{0}\"><h3><b>{0}</b> <code>{1}</code> {2}</h3>\n",
                              to_string(finding.severity), html_text(finding.rule),
                              html_text(headline_of(finding)));
        if (finding.fix) result += repair_html(fix_sentence(*finding.fix), finding.fix->diff);
        for (const Label* span : spans_of(finding)) result += excerpt_html(*span, sources);
        for (const std::string& note : finding.notes)
            result += fmt::format("<p class=\"dim\">{}</p>\n", html_text(note));
        for (const auto& [description, diff] : finding.suggestions)
            result += repair_html("suggestion: " + description, diff);
        result += "</article>\n";
    }
    return result;
}

}  // namespace varsolve
