
#include "base/text.hpp"

namespace varsolve {

bool same_but_for_punctuation(std::string_view left, std::string_view right) {
    const auto bare = [](std::string_view name) {
        std::string text = to_lower(name);
        std::erase_if(text, [](char c) { return c == '-' || c == '.' || c == '_'; });
        return text;
    };
    return bare(left) == bare(right);
}

bool one_slip_apart(std::string_view left, std::string_view right) {
    if (std::max(left.size(), right.size()) < 5 || left == right) return false;
    while (!left.empty() && !right.empty() && left.front() == right.front()) {
        left.remove_prefix(1);
        right.remove_prefix(1);
    }
    while (!left.empty() && !right.empty() && left.back() == right.back()) {
        left.remove_suffix(1);
        right.remove_suffix(1);
    }
    if (std::ranges::any_of(left, is_digit) || std::ranges::any_of(right, is_digit)) return false;
    if (left.size() < 2 && right.size() < 2) return true;
    return left.size() == 2 && right.size() == 2 && left[0] == right[1] && left[1] == right[0];
}

}  // namespace varsolve
