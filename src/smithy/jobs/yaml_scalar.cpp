#include "smithy/jobs/job_file.hpp"

namespace varsolve {
namespace {

bool made_of(std::string_view text, std::string_view characters) {
    return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
}

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kGrouped = "0123456789_";

/// "1", "1_000", or base 60 such as "1:30".
bool is_whole_part(std::string_view text) {
    const auto parts = split(text, ':');
    const auto is_sixtieth = [](std::string_view part) {
        return made_of(part, kDigits) && (part.size() == 1 || (part.size() == 2 && part[0] <= '5'));
    };
    return made_of(parts[0], kGrouped) && is_digit(text[0]) &&
           std::all_of(parts.begin() + 1, parts.end(), is_sixtieth);
}

bool reads_as_integer(std::string_view text) {
    if (text.starts_with("0b")) return made_of(text.substr(2), "01_");
    if (text.starts_with("0x")) return made_of(text.substr(2), "0123456789abcdefABCDEF_");
    return text.starts_with('0') ? made_of(text, "01234567_") : is_whole_part(text);
}

bool reads_as_float(std::string_view text, bool is_signed) {
    if (is_one_of(text, {".inf", ".Inf", ".INF"})) return true;
    if (is_one_of(text, {".nan", ".NaN", ".NAN"})) return !is_signed;
    const std::size_t dot = text.find('.');
    if (dot == std::string_view::npos) return false;
    std::string_view fraction = text.substr(dot + 1);
    if (const std::size_t e = fraction.find_first_of("eE"); e != std::string_view::npos) {
        const std::string_view power = fraction.substr(e + 1);
        if (!made_of(power.substr(0, 1), "+-") || !made_of(power.substr(1), kDigits)) return false;
        fraction = fraction.substr(0, e);
    }
    if (dot == 0) return !is_signed && made_of(fraction, kGrouped) && is_digit(fraction[0]);
    return is_whole_part(text.substr(0, dot)) && (fraction.empty() || made_of(fraction, kGrouped));
}

bool reads_as_date(std::string_view text) {
    const auto parts = split(text, '-');
    return text.size() == 10 && parts.size() == 3 && parts[0].size() == 4 && parts[1].size() == 2 &&
           made_of(text, "0123456789-");
}

/// Whether YAML 1.1 takes the plain text for a number, a boolean, a date or null.
bool reads_as_other_type(std::string_view text) {
    if (is_one_of(text, {"",      "~",   "<<", "=",  "null", "Null", "NULL", "yes",
                         "Yes",   "YES", "no", "No", "NO",   "True", "TRUE", "False",
                         "FALSE", "on",  "On", "ON", "off",  "Off",  "OFF"}))
        return true;
    const bool is_signed = text[0] == '-' || text[0] == '+';
    const std::string_view number = text.substr(is_signed ? 1 : 0);
    return reads_as_integer(number) || reads_as_float(number, is_signed) || reads_as_date(text);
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
