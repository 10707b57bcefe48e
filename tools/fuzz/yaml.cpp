#include <numeric>

#include "base/error.hpp"
#include "fuzz.hpp"
#include "syntax/yaml/cache.hpp"
#include "syntax/yaml/simple_yaml.hpp"

namespace varsolve::fuzz {
namespace {

bool same_tree(const YamlPtr& left, const YamlPtr& right) {
    if (!left || !right) return left == right;
    const auto same_pair = [](const YamlNode::Pair& a, const YamlNode::Pair& b) {
        return same_tree(a.key, b.key) && same_tree(a.value, b.value);
    };
    return left->kind == right->kind && left->quoted == right->quoted &&
           (left->is_null() || (left->text == right->text && left->span == right->span)) &&
           std::ranges::equal(left->items, right->items, same_tree) &&
           std::ranges::equal(left->pairs, right->pairs, same_pair);
}

/// Null for a text that is refused.
YamlPtr tree_or_null(const std::function<YamlPtr()>& parse) {
    try {
        return parse();
    } catch (const Error& error) {
        require(error.finding().where.line > 0, "an error has a line");
        return nullptr;
    }
}

}  // namespace

void run(std::string_view input) {
    // parse_yaml refuses UTF-16 before either parser sees it.
    if (input.starts_with("\xFF\xFE") || input.starts_with("\xFE\xFF")) return;
    const FilePtr file = SourceFile::make("meta.yaml", std::string(input));
    MappedText text{file->text(), std::vector<int>(file->lines().size())};
    std::iota(text.lines.begin(), text.lines.end(), 1);
    const YamlPtr whole = tree_or_null([&] { return parse_any_yaml(text, *file); });
    const YamlPtr simple = parse_simple_yaml(text, *file);
    require(!simple || same_tree(whole, simple), "the simple parser agrees with yaml-cpp");
    const YamlPtr cut = tree_or_null([&] { return YamlCache(*file).parse(text); });
    require(!whole || same_tree(whole, cut), "parsing by blocks gives the same tree");
}

}  // namespace varsolve::fuzz
