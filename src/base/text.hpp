#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace varsolve {

using Strings = std::vector<std::string>;

constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_word(char c) { return is_letter(c) || is_digit(c) || c == '_'; }
/// Whether a byte of UTF-8 is the first of its character.
constexpr bool starts_character(char c) { return (c & 0xc0) != 0x80; }

inline bool has_text(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

template <class Range, class Item>
bool contains(const Range& range, const Item& item) {
    return std::find(std::begin(range), std::end(range), item) != std::end(range);
}

/// Appends `item` unless `items` holds it.
template <class Items, class Item>
void add_once(Items& items, const Item& item) {
    if (!contains(items, item)) items.emplace_back(item);
}

/// Moves all of `more` to the end of `items`.
template <class Item>
void append(std::vector<Item>& items, std::vector<Item> more) {
    items.insert(items.end(), std::make_move_iterator(more.begin()),
                 std::make_move_iterator(more.end()));
}

inline bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
    for (const std::string_view choice : choices) {
        if (choice.size() == text.size() && (text.empty() || choice[0] == text[0]) &&
            choice == text)
            return true;
    }
    return false;
}

constexpr std::string_view trim_left(std::string_view text) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    return text;
}

constexpr std::string_view trim_right(std::string_view text) {
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

constexpr std::string_view trim(std::string_view text) { return trim_left(trim_right(text)); }

/// The text before the first white space, after any that leads.
std::string_view first_word(std::string_view text);
/// Whether `word` is in `text`, and not as part of a longer word or version.
bool has_word(std::string_view text, std::string_view word);

std::string to_lower(std::string_view text);
std::string to_upper(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> split_words(std::string_view text);
/// A last newline ends the last line; it does not start another.
std::vector<std::string_view> split_lines(std::string_view text);
std::string join(const Strings& parts, std::string_view separator);
/// "a", "a and b", "a, b and c".
std::string join_and(const Strings& parts);
/// The same, with a long list cut: "a, b and 9 more".
std::string join_few(Strings parts);
/// "1 job", "2 jobs".
std::string counted(std::size_t count, std::string_view noun);
/// The whole of `text` as a decimal integer with an optional sign.
std::optional<std::int64_t> parse_integer(std::string_view text);

/// Whether two names differ only in case, hyphens, dots and underscores.
bool same_but_for_punctuation(std::string_view left, std::string_view right);

/// Whether one letter is added, left out, changed or swapped with the next, in a name long enough
/// for that to be a slip. Names that differ in a digit are different things.
bool one_slip_apart(std::string_view left, std::string_view right);

/// Either of the two.
inline bool is_near(std::string_view left, std::string_view right) {
    return same_but_for_punctuation(left, right) || one_slip_apart(left, right);
}

}  // namespace varsolve
