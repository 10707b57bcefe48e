#include "syntax/yaml/plain_scalar.hpp"

#include "base/text.hpp"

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

}  // namespace

bool reads_as_boolean(std::string_view text) {
    return is_one_of(text, {"true", "True", "TRUE", "false", "False", "FALSE", "yes", "Yes", "YES",
                            "no", "No", "NO", "on", "On", "ON", "off", "Off", "OFF"});
}

bool reads_as_number_or_date(std::string_view text) {
    const bool is_signed = text.starts_with('-') || text.starts_with('+');
    const std::string_view number = text.substr(is_signed ? 1 : 0);
    if (number.empty()) return false;
    return reads_as_integer(number) || reads_as_float(number, is_signed) || reads_as_date(text);
}

}  // namespace varsolve
