#include "solve/comparison.hpp"

#include <fnmatch.h>

namespace varsolve {

Truth compare_to_bound(const Version& value, Comparison comparison, const Version& bound) {
    if (value.size() < bound.size() && bound.starts_with(value)) {
        // The value spans the bound, unless the bound is its very first version.
        if (value == bound && comparison == Comparison::AtLeast) return Truth::Yes;
        if (value == bound && comparison == Comparison::Less) return Truth::No;
        return Truth::Unknown;
    }
    const auto order = value.starts_with(bound) ? std::weak_ordering::equivalent : value <=> bound;
    return truth_of(satisfies(order, comparison));
}

std::optional<Version> pinned_version(std::string_view pin) {
    if (pin.find_first_of(",|") != std::string_view::npos) return std::nullopt;
    if (take_comparison(pin).value_or(Comparison::Equal) != Comparison::Equal) return std::nullopt;
    return leading_version(pin);
}

std::optional<Version> lowest_admitted(std::string_view term) {
    term = trim(term);
    if (term.starts_with('~')) term.remove_prefix(1);
    const Comparison comparison = take_comparison(term).value_or(Comparison::Equal);
    const bool has_floor = comparison == Comparison::Equal || comparison == Comparison::AtLeast ||
                           comparison == Comparison::Greater;
    return has_floor ? leading_version(term) : std::nullopt;
}

bool admits_only(std::string_view pin, Comparison comparison, const Version& bound) {
    if (has_text(pin, "(")) return false;
    return std::ranges::all_of(split(pin, '|'), [&](std::string_view alternative) {
        return std::ranges::any_of(split(alternative, ','), [&](std::string_view term) {
            const auto floor = lowest_admitted(term);
            return floor && compare_to_bound(*floor, comparison, bound) == Truth::Yes;
        });
    });
}

bool matches_pattern(const std::string& pattern, const std::string& text) {
    // Most names differ from a pattern in their first letter.
    if (is_word(pattern[0]) && pattern[0] != text[0]) return false;
    return ::fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

bool matches_any(const Strings& patterns, const std::string& text) {
    return std::ranges::any_of(
        patterns, [&](const std::string& pattern) { return matches_pattern(pattern, text); });
}

std::optional<std::string> completed_pin(std::string_view pin) {
    pin = trim(pin);
    if (pin.empty() || is_letter(pin.front())) return std::nullopt;
    const std::string_view version = first_word(pin);
    const bool bare = std::ranges::all_of(version, [](char c) { return is_word(c) || c == '.'; });
    return std::string(pin).insert(version.size(), bare ? ".*" : "");
}

}  // namespace varsolve
