#include "smithy/jobs/job_file.hpp"

#include "syntax/yaml/plain_scalar.hpp"

namespace varsolve {
namespace {

/// Whether YAML 1.1 takes the plain text for a number, a boolean, a date or null.
bool reads_as_other_type(std::string_view text) {
    return is_one_of(text, {"", "~", "<<", "=", "null", "Null", "NULL"}) ||
           (reads_as_boolean(text) && !is_one_of(text, {"true", "false"})) ||
           reads_as_number_or_date(text);
}

bool holds_syntax(std::string_view text) {
    return has_text("#,[]{}&*!|>'\"%@` ", text.substr(0, 1)) || text.ends_with(' ') ||
           text.ends_with(':') || has_text(text, ": ") || has_text(text, " #") ||
           is_one_of(text.substr(0, 2), {"-", "?", "- ", "? "}) || text.starts_with("---") ||
           text.starts_with("...");
}

/// A lone space past column 80 becomes a line break.
std::string folded(const std::string& text, bool quoted) {
    constexpr std::size_t kWidth = 80;
    constexpr std::size_t kIndent = 2;
    const std::size_t edge = quoted ? 1 : 0;
    std::string result;
    std::size_t column = kIndent;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool lone_space = text[i] == ' ' && i > edge && i + 1 + edge < text.size() &&
                                text[i - 1] != ' ' && text[i + 1] != ' ';
        if (lone_space && column > kWidth) {
            result.append("\n").append(kIndent, ' ');
            column = kIndent;
        } else {
            result += text[i];
            ++column;
        }
    }
    return result;
}

}  // namespace

bool is_writable(const Cell& cell) {
    return cell.type != Cell::Type::Structure &&
           std::ranges::all_of(cell.text, [](char c) { return c >= ' ' && c <= '~'; });
}

std::string scalar_text(std::string_view text) {
    if (!reads_as_other_type(text) && !holds_syntax(text)) return folded(std::string(text), false);
    return folded("'" + replace_all(text, "'", "''") + "'", true);
}

}  // namespace varsolve
