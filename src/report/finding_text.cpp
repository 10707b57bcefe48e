

#include <map>

#include "report/findings.hpp"

namespace varsolve {
namespace {

using Ink = Style::Ink;

/// How much of a long line is shown before, in and after the mark.
constexpr std::size_t kExcerptBytes = 120;

std::string printable_source(std::string_view text) {
    return printable(replace_all(text, "\t", "    "));
}

/// The nearest start of a character at or before `offset`.
std::size_t character_start(std::string_view text, std::size_t offset) {
    while (offset > 0 && (text[offset] & 0xc0) == 0x80) --offset;
    return offset;
}

std::string excerpt_head(std::string_view text) {
    if (text.size() <= kExcerptBytes) return printable_source(text);
    return printable_source(text.substr(0, character_start(text, kExcerptBytes))) + "...";
}

std::string excerpt_tail(std::string_view text) {
    if (text.size() <= kExcerptBytes) return printable_source(text);
    return "..." +
           printable_source(text.substr(character_start(text, text.size() - kExcerptBytes)));
}

Ink ink_of(Severity severity) {
    if (severity == Severity::Error) return Ink::Red;
    return severity == Severity::Warning ? Ink::Yellow : Ink::Blue;
}

std::string note_text(std::string_view note, const Style& style, std::size_t gutter) {
    std::string result;
    for (const std::string_view line : split_lines(note)) {
        result += fmt::format("{:{}} {} {}\n", "", gutter,
                              style.paint(Ink::Blue, result.empty() ? "=" : "|"), printable(line));
    }
    return result;
}

std::string heading_text(const Finding& finding, const Style& style) {
    return style.paint(ink_of(finding.severity),
                       fmt::format("{}[{}]", to_string(finding.severity), finding.rule)) +
           style.paint(Ink::Bold, ": " + headline_of(finding)) + "\n";
}

std::string finding_text(const Finding& finding, const Style& style, bool show_fixes) {
    const Ink ink = ink_of(finding.severity);
    std::string result = heading_text(finding, style);
    const auto spans = spans_of(finding);
    std::size_t gutter = 2;
    for (const Label* span : spans) gutter = std::max(gutter, std::to_string(span->line).size());
    for (const Label* span : spans) {
        result += excerpt_text(*span, place_of(*span, finding), style,
                               span == spans.front() ? ink : Ink::Blue, gutter);
    }
    if (!anchor_of(finding) && !is_one_of(finding.feedstock, {"", "."})) {
        result += note_text("in " + finding.feedstock, style, gutter);
    }
    for (const std::string& note : finding.notes) result += note_text(note, style, gutter);
    if (finding.fix) result += note_text(fix_sentence(*finding.fix), style, gutter);
    if (finding.fix && show_fixes) result += "\n" + diff_text(finding.fix->diff, style);
    for (const auto& [description, diff] : finding.suggestions) {
        result += note_text("suggestion: " + description, style, gutter);
        if (show_fixes) result += "\n" + diff_text(diff, style);
    }
    return result;
}

/// A finding whose repair has been shown needs no more than its place.
std::string consequence_text(const Finding& finding, const Finding& first, const Style& style) {
    const std::string place =
        finding.where.file ? place_of(finding.where, finding) : finding.feedstock;
    return heading_text(finding, style) +
           fmt::format("  {} {}\n", style.paint(Ink::Blue, "-->"), printable(place)) +
           note_text(fmt::format("the fix of {} above repairs this too", first.rule), style, 2);
}

}  // namespace

std::string diff_text(std::string_view diff, const Style& style) {
    std::string result;
    for (std::string_view line : split_lines(diff)) {
        if (line.ends_with('\r')) line.remove_suffix(1);
        const std::string text = printable_source(line);
        if (line.starts_with('+') || line.starts_with('-')) {
            result += style.paint(line.starts_with('+') ? Ink::Green : Ink::Red, text);
        } else {
            result += line.starts_with("@@") ? style.paint(Ink::Blue, text) : text;
        }
        result += '\n';
    }
    return result;
}

std::string excerpt_text(const Label& span, std::string_view place, const Style& style, Ink ink,
                         std::size_t gutter) {
    const std::string heading =
        fmt::format("{:{}}{} {}\n", "", gutter, style.paint(Ink::Blue, "-->"), printable(place));
    const std::string_view line = trim_right(span.file->line(span.line));
    if (line.empty()) return heading + note_text(span.remark, style, gutter);

    // What goes on below this line is underlined to the line's end.
    std::string_view underlined = span.text();
    underlined = trim_right(underlined.substr(0, underlined.find('\n')));
    if (underlined.empty()) underlined = trim_left(line);
    const std::size_t start = underlined.data() - line.data();
    const std::size_t length = underlined.size();
    const std::string before = excerpt_tail(line.substr(0, start));
    const std::string marked = excerpt_head(line.substr(start, length));
    std::string underline(text_width(marked), '^');
    if (!span.remark.empty()) underline += " " + span.remark;

    const auto margin = [&](std::string_view number) {
        return style.paint(Ink::Blue, fmt::format("{:>{}} |", number, gutter));
    };
    return fmt::format("{0}{1}\n{2} {3}{4}{5}\n{1} {6}{7}\n", heading, margin(""),
                       margin(std::to_string(span.line)), before, marked,
                       excerpt_head(line.substr(start + length)),
                       std::string(text_width(before), ' '), style.paint(ink, underline));
}

std::string findings_text(const std::vector<Finding>& findings, const Style& style,
                          bool show_fixes) {
    Strings parts;
    std::map<std::string_view, const Finding*> repairs;
    for (const Finding& finding : findings) {
        const Finding* first =
            finding.fix ? repairs.try_emplace(finding.fix->diff, &finding).first->second : &finding;
        parts.push_back(first == &finding ? finding_text(finding, style, show_fixes)
                                          : consequence_text(finding, *first, style));
    }
    return join(parts, "\n");
}

}  // namespace varsolve
