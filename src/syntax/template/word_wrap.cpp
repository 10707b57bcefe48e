#include "syntax/template/filters.hpp"

namespace varsolve {
namespace {

/// Where textwrap may end a line inside `word`, just before position `at`.
bool may_break_before(std::string_view word, std::size_t at) {
    const auto sign = [&](std::size_t place) { return place < word.size() ? word[place] : ' '; };
    const auto letter = [&](std::size_t place) {
        return is_word(sign(place)) && !is_digit(sign(place));
    };
    // Two or more hyphens between words are a dash, which may have a break on either side.
    const auto is_dash = [&](std::size_t start, std::size_t end) {
        const char before = sign(start - 1);
        return end - start > 1 && is_word(sign(end)) &&
               (is_word(before) || has_text("!\"'&.,?", {&before, 1}));
    };
    if (word[at] == '-') return word[at - 1] != '-' && is_dash(at, word.find_first_not_of('-', at));
    if (word[at - 1] != '-') return false;
    if (is_dash(word.find_last_not_of('-', at - 1) + 1, at)) return true;
    return letter(at - 2) && (letter(at - 3) || (sign(at - 3) == '-' && letter(at - 4))) &&
           letter(at) && letter(at + (sign(at + 1) == '-' ? 2 : 1));
}

/// The words, or their parts, and the white space between them.
std::vector<std::string_view> chunks_of(std::string_view line, bool breaks_at_hyphens) {
    std::vector<std::string_view> chunks;
    std::size_t start = 0;
    for (std::size_t at = 1; at <= line.size(); ++at) {
        if (at == line.size() || is_space(line[at]) != is_space(line[at - 1]) ||
            (breaks_at_hyphens && may_break_before(line, at))) {
            chunks.push_back(line.substr(start, at - start));
            start = at;
        }
    }
    return chunks;
}

/// How much of a word that fits no line goes into the `room` that is left.
std::size_t head_of_long_word(std::string_view word, std::size_t room, bool breaks_at_hyphens) {
    const std::string_view head = word.substr(0, room);
    const std::size_t hyphen = breaks_at_hyphens ? head.rfind('-') : std::string_view::npos;
    return hyphen != std::string_view::npos && head.find_first_not_of('-') < hyphen ? hyphen + 1
                                                                                    : room;
}

}  // namespace

Strings wrapped_lines(std::string_view line, std::size_t width, bool breaks_words,
                      bool breaks_at_hyphens) {
    std::vector<std::string_view> chunks = chunks_of(line, breaks_at_hyphens);
    const auto is_blank = [](std::string_view chunk) {
        return chunk.empty() || is_space(chunk[0]);
    };
    Strings lines;
    for (auto next = chunks.begin(); next != chunks.end();) {
        if (!lines.empty() && is_blank(*next)) ++next;
        Strings taken;
        std::size_t room = width;
        for (; next != chunks.end() && next->size() <= room; ++next)
            room -= taken.emplace_back(*next).size();
        if (next != chunks.end() && next->size() > width) {
            if (breaks_words) {
                const std::size_t head = head_of_long_word(*next, room, breaks_at_hyphens);
                taken.emplace_back(next->substr(0, head));
                next->remove_prefix(head);
            } else if (taken.empty()) {
                taken.emplace_back(*next++);
            }
        }
        if (!taken.empty() && is_blank(taken.back())) taken.pop_back();
        if (!taken.empty()) lines.push_back(join(taken, ""));
    }
    return lines;
}

}  // namespace varsolve
