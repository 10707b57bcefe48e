#include "syntax/yaml/simple_yaml.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <numeric>
#include <random>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "support/paths.hpp"

namespace varsolve::testing {
namespace {

std::string whole_tree(const YamlNode& node) {
    std::string text = fmt::format("({} {} {} <{}>", static_cast<int>(node.kind), node.quoted,
                                   node.span.line, node.text);
    for (const YamlPtr& item : node.items) text += whole_tree(*item);
    for (const auto& [key, value] : node.pairs) text += whole_tree(*key) + whole_tree(*value);
    return text + ")";
}

/// Whether the simple parser takes the file, in which case it must agree with yaml-cpp.
bool is_taken_alike(const SourceFile& file) {
    MappedText text{file.text(), std::vector<int>(file.lines().size())};
    std::iota(text.lines.begin(), text.lines.end(), 1);
    const YamlPtr simple = parse_simple_yaml(text, file);
    if (!simple) return false;
    INFO(file.path(), "\n", file.text().substr(0, 300));
    CHECK(whole_tree(*simple) == whole_tree(*parse_any_yaml(text, file)));
    return true;
}

TEST_CASE("the simple parser agrees with yaml-cpp on seeded lines") {
    const Strings starts{"", "", "- ", "-", "a: ", "b:", "- c: ", "- - ", "k l : "};
    const Strings ends{"",        "",   "",        "x",   "1.10 # c", "~", "'q'",
                       "\"r\" #", "|",  "|-",      "a#b", "x: y",     "[", "${{ v }}",
                       "-1",      "&a", "'it''s'", "# c", " "};
    std::mt19937 random(1);
    int taken = 0;
    for (int run = 0; run < 20'000; ++run) {
        std::string text;
        for (unsigned lines = 1 + random() % 5; lines > 0; --lines) {
            text.append(text.empty() ? 0 : random() % 3 * 2, ' ');
            text += starts[random() % starts.size()];
            text += ends[random() % ends.size()] + "\n";
        }
        taken += is_taken_alike(*SourceFile::make("seeded.yaml", text));
    }
    CHECK(taken > 1000);
}

TEST_CASE("the simple parser agrees with yaml-cpp on the corpus") {
    const auto cases = shared("corpus/cases");
    if (!cases) return;
    int taken = 0;
    for (const auto& entry : fs::recursive_directory_iterator(*cases)) {
        if (entry.path().extension() == ".yaml" && has_text(entry.path().string(), "/feedstock/"))
            taken += is_taken_alike(*read_source(entry.path()));
    }
    CHECK(taken > 100);
}

}  // namespace
}  // namespace varsolve::testing
