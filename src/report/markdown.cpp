#include "report/markdown.hpp"

#include "report/findings.hpp"

namespace varsolve {
namespace {

/// GitHub takes a comment of 65,536 characters. These leave room for the lines around them.
constexpr std::size_t kCommentBytes = 60'000;
constexpr std::size_t kBlockBytes = 25'000;
constexpr std::size_t kFindingBytes = 30'000;
constexpr std::size_t kPieceBytes = 1'000;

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
std::string markdown_sentence(std::string_view whole) {
    const std::string text = shortened(whole, kPieceBytes);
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

/// The first lines of Markdown that fit in `bytes`, with a block that they open closed again.
std::string first_lines(std::string_view text, std::size_t bytes) {
    if (text.size() <= bytes) return std::string(text);
    std::string result;
    std::string_view fence;
    const auto lines = split_lines(text);
    std::size_t count = 0;
    for (; result.size() + lines[count].size() + 1 + fence.size() <= bytes; ++count) {
        const std::string_view line = lines[count];
        result.append(line) += '\n';
        if (!fence.empty()) {
            if (line == fence) fence = {};
        } else if (line.starts_with("```")) {
            fence = line.substr(0, line.find_first_not_of('`'));
        }
    }
    return fmt::format("{}{}\n\n{} left out.\n\n", result, fence,
                       counted(lines.size() - count, "line"));
}

std::string finding_markdown(const Finding& finding) {
    std::string result =
        fmt::format("**{}** {}: {}\n\n", to_string(finding.severity), markdown_code(finding.rule),
                    markdown_sentence(headline_of(finding)));
    for (const Label* span : spans_of(finding)) {
        result += "- " + markdown_code(place_of(*span, finding));
        if (const auto line = trim(span->file->line(span->line)); !line.empty()) {
            result += " " + markdown_code(shortened(line, kPieceBytes));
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
        const std::string shown = shortened(line, kPieceBytes);
        lines += printable(replace_all(replace_all(shown, "\r", ""), "\t", "    ")) + "\n";
    }
    return fmt::format("{0}{1}\n{2}{0}\n", fence_for(lines, 3), language, lines);
}

std::string document_markdown(const Document& document) {
    std::string result;
    if (document.findings_are_result || !document.findings.empty()) {
        result += fmt::format("### varsolve: {}\n\n", count_findings(document.findings));
    }
    const std::string own =
        document.markdown ? first_lines(document.markdown(), kBlockBytes) + "\n" : "";
    for (std::size_t i = 0; i < document.findings.size(); ++i) {
        const std::string next = first_lines(finding_markdown(document.findings[i]), kFindingBytes);
        if (result.size() + next.size() + own.size() > kCommentBytes) {
            result += fmt::format("{} left out for lack of room; the text format has them all.\n\n",
                                  counted(document.findings.size() - i, "more finding"));
            break;
        }
        result += next;
    }
    result += own;
    result += "<sub>As conda-smithy " + document.emulates + " renders it";
    if (!document.pinning.empty())
        result += ", with the pinning " + markdown_code(shortened(document.pinning, kPieceBytes));
    if (!document.pinning_date.empty()) result += " of " + document.pinning_date;
    return result + ".</sub>\n";
}

}  // namespace varsolve
