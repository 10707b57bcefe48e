#include "smithy/meta/chance.hpp"

#include <set>

namespace varsolve {

IndirectReads::IndirectReads(const SourceFile& recipe) {
    static const std::map<std::string_view, std::string_view> keys = {
        {"py", "python"},    {"py2k", "python"},   {"py3k", "python"},
        {"py26", "python"},  {"py27", "python"},   {"py33", "python"},
        {"py34", "python"},  {"py35", "python"},   {"py36", "python"},
        {"PY3K", "python"},  {"PY_VER", "python"}, {"CONDA_PY", "python"},
        {"np", "numpy"},     {"NPY_VER", "numpy"}, {"CONDA_NPY", "numpy"},
        {"pl", "perl"},      {"PERL_VER", "perl"}, {"CONDA_PERL", "perl"},
        {"luajit", "lua"},   {"LUA_VER", "lua"},   {"CONDA_LUA", "lua"},
        {"R_VER", "r_base"}, {"CONDA_R", "r_base"}};
    int number = 0;
    for (const SelectorLine& line : recipe.attached<SelectedText>().lines()) {
        ++number;
        std::string code(line.selector);
        const std::size_t first = line.content.find('{');
        if (const std::size_t last = line.content.rfind('}');
            last != std::string::npos && first < last)
            code.append(line.content, first, last - first);
        std::ranges::replace_if(
            code, [](char c) { return !is_word(c); }, ' ');
        for (const std::string_view word : split_words(code)) {
            if (const auto key = keys.find(word); key != keys.end())
                lines_by_key[key->second].push_back(number);
        }
    }
}

std::string job_shape(const RecipeTarget& target, MetaText& text, const MetaDocument& document) {
    if (document.top.skipped()) return {};
    const bool pins = has_text(text.top_requirements(document.outcome), "pin_subpackage(");
    KeySet keys;
    std::set<char> kinds;
    for (const MetaPackage& package : output_packages(*document.root, pins)) {
        if (package.skipped()) continue;
        kinds.insert(package.noarch ? 'n' : 'a');
        add_keys(keys, used_keys(target, text, document.outcome, package, Reach::Own));
    }
    std::string shape(kinds.begin(), kinds.end());
    for (const Entry* entry : keys) shape.append(" ").append(entry->key);
    return shape;
}

Span deciding_line(const SourceFile& recipe, std::string_view key, const MetaDocument& one,
                   const MetaDocument& other) {
    const auto& text = recipe.attached<SelectedText>();
    const std::vector<int>& lines = recipe.attached<IndirectReads>().lines_by_key.at(key);
    for (const int line : lines) {
        if (text.keeps(one.outcome, line - 1) != text.keeps(other.outcome, line - 1))
            return Span::of(recipe, line, text.lines()[line - 1].selector);
    }
    return {&recipe, lines.front()};
}

}  // namespace varsolve
