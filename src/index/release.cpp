#include "index/release.hpp"

#include "base/text.hpp"

namespace varsolve {
namespace {

/// Removes the dotted numbers that `text` starts with, and returns them.
std::string_view take_numbers(std::string_view& text) {
    std::string_view numbers = text.substr(0, text.find_first_not_of("0123456789."));
    if (numbers.ends_with('.')) numbers.remove_suffix(1);
    text.remove_prefix(numbers.size());
    return numbers;
}

/// The CUDA of "cuda11.8" or "cu118".
std::optional<Version> labelled_cuda(std::string_view label) {
    if (!label.starts_with("cu")) return std::nullopt;
    label.remove_prefix(label.starts_with("cuda") ? 4 : 2);
    std::string numbers(take_numbers(label));
    if (numbers.size() < 2) return std::nullopt;
    if (!has_text(numbers, ".")) numbers.insert(numbers.size() - 1, ".");
    const auto cuda = Version::parse(numbers);
    return cuda ? std::optional(cuda->truncated(2)) : std::nullopt;
}

}  // namespace

Parsed<Release> Release::parse(std::string_view text) {
    text = trim(text);
    if (text.starts_with('v')) text.remove_prefix(1);
    const std::size_t plus = text.find('+');
    const std::string_view label = plus == std::string_view::npos ? "" : text.substr(plus + 1);
    text = text.substr(0, plus);

    std::string numbers(take_numbers(text));
    if (text.size() > 1 && text[0] == '-' && is_digit(text[1])) {
        text.remove_prefix(1);
        numbers += "." + std::string(take_numbers(text));
    }
    if (numbers.empty()) return Refusal{"a release starts with a number"};
    const bool development = text.starts_with("dev") || text.starts_with(".dev");
    const auto version = Version::parse(numbers);
    if (!version) return Refusal{version.reason()};
    if (!development && !text.empty()) {
        return Refusal{"only `dev` or a `+` label may follow a release's numbers"};
    }
    return Release{*version, development, labelled_cuda(label)};
}

bool is_same_release(const Version& left, const Version& right) {
    return left.size() < right.size() ? right.starts_with(left) : left.starts_with(right);
}

}  // namespace varsolve
