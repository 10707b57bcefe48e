#include "report/markdown.hpp"

#include "report/findings.hpp"

namespace varsolve {
namespace {

/// A run of backticks that is longer than any in `text`.
std::string fence_for(std::string_view text, std::size_t least) {
    std::size_t run = 0;
    for (const char c : text) {
        run = c == '`' ? run + 1 : 0;
        least = std::max(least, run + 1);
    }
    return std::string(least, '`');
}

/// Whether GitHub could take `word` for anything but text.
bool is_markup(std::string_view word) {
    if (word.find_first_of("\\`*[]<>&|~$#@") != word.npos || has_text(word, "://") ||
        has_text(to_lower(word), "www.")) {
        return true;
    }
    // An underscore between two letters or digits is no emphasis.
    const auto inside = [&](std::size_t at) { return at < word.size() && is_word(word[at]); };
    for (std::size_t at = 0; at < word.size(); ++at) {
        if (word[at] == '_' && (at == 0 || !inside(at - 1) || !inside(at + 1))) return true;
    }
    return false;
}

/// A message, in which backticks that pair up stay code.
std::string markdown_sentence(std::string_view text) {
    const auto parts = split(text, '`');
    const auto is_safe_between = [&](std::size_t i) {
        // A neighbour that is made code must not touch this span's backticks.
        const auto before = split(parts[i - 1], ' ').back();
        const auto after = split(parts[i + 1], ' ').front();
        return !is_markup(printable(before)) && !is_markup(printable(after));
    };
    bool pairs_up = parts.size() % 2 == 1 && !has_text(text, "``");
    for (std::size_t i = 1; pairs_up && i < parts.size(); i += 2) pairs_up = is_safe_between(i);
    if (!pairs_up) return markdown_text(text);
    std::string result;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        result += i % 2 == 1 ? markdown_code(parts[i]) : markdown_text(parts[i]);
    }
    return result;
}

std::string finding_markdown(const Finding& finding) {
    std::string result =
        fmt::format("**{}** {}: {}\n\n", to_string(finding.severity), markdown_code(finding.rule),
                    markdown_sentence(headline_of(finding)));
    for (const Label* span : spans_of(finding)) {
        result += "- " + markdown_code(place_of(*span, finding));
        if (const auto line = trim(span->file->line(span->line)); !line.empty()) {
            result += " " + markdown_code(line);
        }
        result += (span->remark.empty() ? "" : ": " + markdown_sentence(span->remark)) + "\n";
    }
    for (const std::string& note : finding.notes) {
        result += fmt::format("- note: {}\n", markdown_sentence(replace_all(note, "\n", " ")));
    }
    if (finding.fix) {
        result += fmt::format("- {}\n\n{}", markdown_sentence(fix_sentence(*finding.fix)),
                              markdown_block(finding.fix->diff, "diff"));
    }
    return result + "\n";
}

}  // namespace

// Backslashes would not do: GitHub finds mentions and issue numbers after it has removed them.
std::string markdown_text(std::string_view text) {
    const std::string shown = printable(text);
    Strings words;
    for (const std::string_view word : split(shown, ' ')) {
        words.emplace_back(is_markup(word) ? markdown_code(word) : word);
    }
    return join(words, " ");
}

std::string markdown_code(std::string_view text) {
    const std::string_view padding = text.empty() || has_text(text, "`") ? " " : "";
    return fmt::format("{0}{1}{2}{1}{0}", fence_for(text, 1), padding, printable(text));
}

std::string markdown_block(std::string_view text, std::string_view language) {
    std::string lines;
    for (const std::string_view line : split_lines(text)) {
        lines += printable(replace_all(replace_all(line, "\r", ""), "\t", "    ")) + "\n";
    }
    return fmt::format("{0}{1}\n{2}{0}\n", fence_for(text, 3), language, lines);
}

std::string document_markdown(const Document& document) {
    std::string result;
    if (document.findings_are_result || !document.findings.empty()) {
        result += fmt::format("### varsolve: {}\n\n", count_findings(document.findings));
    }
    for (const Finding& finding : document.findings) result += finding_markdown(finding);
    if (document.markdown) result += document.markdown() + "\n";
    result += "<sub>As conda-smithy " + document.emulates + " renders it";
    if (!document.pinning.empty())
        result += ", with the pinning " + markdown_code(document.pinning);
    return result + ".</sub>\n";
}

}  // namespace varsolve
