#include "base/near_names.hpp"

namespace varsolve {
namespace {

constexpr std::size_t kLongestName = 64;

std::string letters_of(std::string_view name) {
    std::string text = to_lower(name);
    std::erase_if(text, [](char c) { return c == '-' || c == '.' || c == '_'; });
    return text;
}

}  // namespace

void NearNames::add(std::string_view name) {
    if (names_.emplace(name).second) by_letters_[letters_of(name)].emplace_back(name);
}

Strings NearNames::near(std::string_view name, std::size_t shortest) const {
    Strings found;
    if (name.size() > kLongestName) return found;
    const std::string letters = letters_of(name);
    // One slip leaves the first letter or the last. With few names that is quicker to rule out.
    const auto may_be_near = [&](const auto& entry) {
        const std::string& known = entry.first;
        return known.size() + 1 >= letters.size() && known.size() <= letters.size() + 1 &&
               (letters.size() < 3 || known[0] == letters[0] || known.back() == letters.back());
    };
    if (by_letters_.size() < 1'000 && std::ranges::none_of(by_letters_, may_be_near)) return found;
    std::string other;
    const auto take = [&](bool is_slip) {
        const auto same = by_letters_.find(other);
        if (same == by_letters_.end()) return;
        for (const std::string& each : same->second) {
            if (each != name && (!is_slip || std::max(each.size(), name.size()) >= shortest))
                add_once(found, each);
        }
    };
    other = letters;
    take(false);
    for (std::size_t at = 0; at <= letters.size(); ++at) {
        const bool is_on_letter = at < letters.size() && !is_digit(letters[at]);
        if (is_on_letter && at + 1 < letters.size() && !is_digit(letters[at + 1])) {
            other = letters;
            std::swap(other[at], other[at + 1]);
            take(true);
        }
        if (is_on_letter) {
            (other = letters).erase(at, 1);
            take(true);
        }
        for (char c = 'a'; c <= 'z'; ++c) {
            (other = letters).insert(at, 1, c);
            take(true);
            if (!is_on_letter) continue;
            (other = letters)[at] = c;
            take(true);
        }
    }
    return found;
}

}  // namespace varsolve
