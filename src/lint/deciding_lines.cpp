#include "lint/deciding_lines.hpp"

#include <map>

#include "lint/recipe_words.hpp"
#include "syntax/yaml/outline.hpp"

namespace varsolve {

std::vector<int> deciding_lines(const SourceFile& recipe, int number) {
    constexpr std::size_t kMostLines = 32;
    std::vector<int> lines{number};
    for (const OutlineLine* above = Outline::of(recipe).at(number); above != nullptr;
         above = above->parent) {
        if (is_one_of(above->key, {"then", "else"})) {
            const OutlineLine* test = above->previous;
            if (test != nullptr && test->key == "then") test = test->previous;
            if (test != nullptr) lines.push_back(test->number);
        }
    }
    std::multimap<std::string_view, int> definitions;
    std::vector<int> open;
    for (int at = 1; at <= std::ssize(recipe.lines()); ++at) {
        const OutlineLine* line = Outline::of(recipe).at(at);
        if (line != nullptr && line->parent != nullptr && line->parent->key == "context")
            definitions.emplace(line->key, at);
        const auto words = words_in(recipe.line(at));
        if (!trim_left(recipe.line(at)).starts_with("{%") || words.empty()) continue;
        if (words[0] == "set" && words.size() > 1) definitions.emplace(words[1], at);
        if (at < number && words[0] == "if") open.push_back(at);
        if (at < number && contains(words, "endif") && !open.empty()) open.pop_back();
    }
    append(lines, open);
    for (std::size_t i = 0; i < lines.size() && lines.size() < kMostLines; ++i) {
        for (const std::string_view word : words_in(recipe.line(lines[i]))) {
            for (auto [each, end] = definitions.equal_range(word); each != end; ++each)
                add_once(lines, each->second);
        }
    }
    return lines;
}

}  // namespace varsolve
