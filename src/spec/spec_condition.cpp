#include "spec/spec_condition.hpp"

#include "base/limits.hpp"

namespace varsolve {
namespace {

/// The pieces between each `word` that stands outside all brackets.
std::vector<std::string_view> split_at_word(std::string_view text, std::string_view word) {
    const auto is_edge = [&](std::size_t at) {
        return at < text.size() && (is_space(text[at]) || text[at] == '(' || text[at] == ')');
    };
    std::vector<std::string_view> pieces;
    std::size_t start = 0;
    int open = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '(' || text[at] == '[') ++open;
        if (text[at] == ')' || text[at] == ']') --open;
        if (open != 0 || at == 0 || !text.substr(at).starts_with(word) || !is_edge(at - 1) ||
            !is_edge(at + word.size()))
            continue;
        pieces.push_back(text.substr(start, at - start));
        start = at + word.size();
    }
    pieces.push_back(text.substr(start));
    return pieces;
}

}  // namespace

std::optional<SpecCondition> SpecCondition::read(std::string_view text, int depth) {
    if (depth > limits::kNesting) return std::nullopt;
    text = trim(text);
    for (const std::string_view word : {"or", "and"}) {
        const auto pieces = split_at_word(text, word);
        if (pieces.size() < 2) continue;
        SpecCondition whole{.needs_all = word == "and"};
        for (const std::string_view piece : pieces) {
            auto part = read(piece, depth + 1);
            if (!part) return std::nullopt;
            whole.parts.push_back(std::move(*part));
        }
        return whole;
    }
    if (text.starts_with('(') && text.ends_with(')'))
        return read(text.substr(1, text.size() - 2), depth + 1);
    auto spec = MatchSpec::parse(text);
    if (!spec) return std::nullopt;
    return SpecCondition{std::move(spec)};
}

}  // namespace varsolve
