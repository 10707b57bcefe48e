#include "smithy/packages/pin_range.hpp"

#include "base/text.hpp"
#include "spec/version.hpp"

namespace varsolve {
namespace {

constexpr std::size_t kLongestNumber = 18;

std::size_t places_of(std::string_view pattern) { return std::ranges::count(pattern, '.') + 1; }

bool is_pattern(std::string_view bound) {
    return bound.find_first_not_of("x.") == std::string_view::npos;
}

std::optional<std::string> next_number(std::string_view digits) {
    const auto number = digits.size() <= kLongestNumber ? parse_integer(digits) : std::nullopt;
    return number ? std::optional(std::to_string(*number + 1)) : std::nullopt;
}

std::string range_of(const std::string& lower, const std::string& upper) {
    Strings bounds;
    if (!lower.empty()) bounds.push_back(">=" + lower);
    if (!upper.empty()) bounds.push_back("<" + upper);
    return join(bounds, ",");
}

/// The runs of digits and of letters. A part that starts with a letter has a 0 before it.
Strings runs_of(const std::vector<std::string_view>& parts) {
    Strings runs;
    for (std::string_view part : parts) {
        if (!part.empty() && !is_digit(part[0])) runs.emplace_back("0");
        while (!part.empty()) {
            std::size_t end = 1;
            while (end < part.size() && is_digit(part[end]) == is_digit(part[0])) ++end;
            std::string_view run = part.substr(0, end);
            while (run.size() > 1 && run[0] == '0') run.remove_prefix(1);
            runs.emplace_back(run);
            part.remove_prefix(end);
        }
    }
    return runs;
}

}  // namespace

std::optional<std::string> meta_yaml_range(const PinCall& call, std::string_view version) {
    const std::string text = replace_all(to_lower(version), "_", ".");
    if (!Version::parse(text) || text.find_first_of("!+*") != std::string::npos ||
        has_text(text, "post"))
        return std::nullopt;
    const auto parts = split(text, '.');
    const Strings runs = runs_of(parts);
    // conda-build puts a dot after each run but the one that is numbered like the last part.
    const auto written = [&](std::size_t count, const std::string& last) {
        std::string result;
        for (std::size_t i = 0; i + 1 < count; ++i)
            result.append(runs[i]).append(i + 1 == parts.size() ? "" : ".");
        return replace_all(result + last, "dev", "DEV");
    };
    std::string lower;
    if (!call.lower.empty()) {
        const std::size_t count = std::min(places_of(call.lower), runs.size());
        lower = written(count, runs[count - 1]);
        if (Version::parse(text) < Version::parse(lower)) lower = version;
    }
    if (call.upper.empty()) return range_of(lower, "");
    const std::size_t count = std::min(places_of(call.upper), runs.size());
    const std::string& last = runs[count - 1];
    if (const auto next = next_number(last)) {
        const bool before_letters = !is_digit(runs[std::min(count, runs.size() - 1)][0]);
        return range_of(lower, written(count, *next + (before_letters ? "a" : ".0a0")));
    }
    if (last.size() != 1) return std::nullopt;
    return range_of(lower, written(count, std::string(1, static_cast<char>(last[0] + 1))));
}

std::string with_wildcard(std::string constraint) {
    const auto is_plain = [](char c) { return is_word(c) || c == '.' || c == '-'; };
    if (!constraint.empty() && constraint != "x.x" && std::ranges::all_of(constraint, is_plain))
        constraint += ".*";
    return constraint;
}

std::optional<std::string> recipe_yaml_range(const PinCall& call, std::string_view version) {
    if (version.find_first_of("+_-") != std::string_view::npos) return std::nullopt;
    const auto first_parts = [&](std::size_t count, bool padded) {
        Strings parts;
        for (const std::string_view part : split(version, '.')) parts.emplace_back(part);
        if (padded || parts.size() > count) parts.resize(count, "0");
        return parts;
    };
    std::string lower = call.lower;
    if (!lower.empty() && is_pattern(lower))
        lower = join(first_parts(places_of(lower), false), ".");
    if (call.upper.empty() || !is_pattern(call.upper)) return range_of(lower, call.upper);
    Strings parts = first_parts(places_of(call.upper), true);
    const Strings runs = runs_of({parts.back()});
    const auto next = runs.empty() ? std::nullopt : next_number(runs[0]);
    if (!next || runs.size() > 2 || has_text(parts.back(), "!")) return std::nullopt;
    parts.back() = *next + (runs.size() == 2 ? "a" : ".0a0");
    return range_of(lower, join(parts, "."));
}

}  // namespace varsolve
