#include "syntax/yaml/plain_blocks.hpp"

#include <doctest/doctest.h>

#include <array>
#include <random>

#include "support/paths.hpp"

namespace varsolve::testing {
namespace {

bool is_same_node(const YamlPtr& left, const YamlPtr& right) {
    const auto same_pair = [](const YamlNode::Pair& a, const YamlNode::Pair& b) {
        return is_same_node(a.key, b.key) && is_same_node(a.value, b.value);
    };
    return left->kind == right->kind && left->quoted == right->quoted &&
           left->text == right->text && left->span == right->span &&
           left->in_brackets == right->in_brackets &&
           std::ranges::equal(left->items, right->items, is_same_node) &&
           std::ranges::equal(left->pairs, right->pairs, same_pair);
}

/// Whether the short cut takes the text. If it does, it must agree with libyaml.
bool agrees_if_plain(const SourceFile& file) {
    const auto plain = read_plain_blocks(file.mapped_text(), file);
    if (!plain) return false;
    const YamlDocument whole = read_with_libyaml(file.mapped_text(), file);
    if (whole.fault || plain->block_column != whole.block_column ||
        !is_same_node(plain->root, whole.root))
        FAIL_CHECK(file.path() << " is read otherwise than by libyaml:\n" << file.text());
    return true;
}

std::size_t plain_files_below(const fs::path& folder) {
    std::size_t count = 0;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file() &&
            is_one_of(entry.path().extension().string(), {".yaml", ".yml"}))
            count += agrees_if_plain(*read_source(entry.path())) ? 1 : 0;
    }
    return count;
}

TEST_CASE("plain YAML gets libyaml's tree and spans, in generated texts") {
    constexpr std::array kStarts{"", "", "", "", "- ", "- ", "-", "- - ", "-   "};
    constexpr std::array kKeys{"", "a: ", "b:", "b:", "c d : ", "e:f: ", "~: ", "-g: ", "'h': "};
    constexpr std::array kValues{
        "",         "",       "",    "",    "x",    "x",     "y z ",  "null",
        "x#y",      "x # y",  "# c", "'q'", "\"\"", "'q' r", "'q'#",  "'it''s'",
        "\"a\\n\"", "|",      "|",   "|-",  "a:",   "a:b",   "-1",    "- a",
        "[a]",      "a, [b]", "&a",  "---", "...",  "? a",   "'open", "${{ x }}"};
    std::mt19937 random(15);
    const auto any_of = [&](const auto& choices) { return choices[random() % choices.size()]; };
    std::size_t plain = 0;
    for (int round = 0; round < 60'000; ++round) {
        std::string text;
        for (std::size_t line = 0, lines = 1 + random() % 5; line < lines; ++line) {
            text.append(line == 0 ? 0 : any_of(std::array{0, 0, 0, 2, 2, 4, 1}), ' ');
            if (random() % 10 != 0)
                text.append(any_of(kStarts)).append(any_of(kKeys)).append(any_of(kValues));
            text += '\n';
        }
        plain += agrees_if_plain(*SourceFile::make("generated.yaml", text)) ? 1 : 0;
    }
    CHECK(plain > 5'000);
}

TEST_CASE("plain YAML gets libyaml's tree and spans, in the fixtures") {
    CHECK(plain_files_below(checkout() / "fixtures") > 200);
}

TEST_CASE("plain YAML gets libyaml's tree and spans, in the corpus" * needs_shared()) {
    CHECK(plain_files_below(shared("corpus")) > 1'000);
}

}  // namespace
}  // namespace varsolve::testing
