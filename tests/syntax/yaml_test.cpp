#include "syntax/yaml/parse.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>
#include <random>

#include "base/text.hpp"
#include "support/table.hpp"
#include "syntax/yaml/as_written.hpp"
#include "syntax/yaml/cache.hpp"

namespace varsolve::testing {
namespace {

/// The tree in flow style, with each scalar's line after an @.
std::string tree_text(const YamlNode& node) {
    Strings parts;
    for (const YamlPtr& item : node.items) parts.push_back(tree_text(*item));
    for (const auto& [key, value] : node.pairs)
        parts.push_back(tree_text(*key) + ": " + tree_text(*value));
    if (node.is_sequence()) return "[" + join(parts, ", ") + "]";
    if (node.is_mapping()) return "{" + join(parts, ", ") + "}";
    if (node.is_null()) return "null(" + node.text + ")";
    return fmt::format("{1}{0}{1}@{2}", node.text, node.quoted ? "'" : "", node.span.line);
}

/// What the file has at each scalar's span.
std::string written_scalars(const YamlNode& root) {
    Strings parts;
    root.visit([&](const YamlNode& node) {
        for (const auto& pair : node.pairs) parts.emplace_back(pair.key->span.text());
        if (node.is_scalar()) parts.emplace_back(node.span.text());
    });
    return join(parts, "|");
}

/// Nested blocks, among them those that only look as if they could be cut apart.
void write_random_block(std::mt19937& random, std::string& text, std::size_t indent) {
    static const Strings values{
        "3.10",   "'a: b'",         "",      "null",         "[x,\n y]",     "{k: v}",
        "a && b", "|\n k: v\n - x", "a\n b", ">-\n a\n\n b", "\"a\n k: v\"", "|+\n a\n"};
    const std::string margin(indent, ' ');
    const bool sequence = random() % 3 == 0;
    for (auto entries = 2 + random() % 5; entries > 0; --entries) {
        const bool keyed = !sequence || random() % 2 == 0;
        text += margin + (sequence ? "-" : "") + (sequence && keyed ? " " : "") +
                (keyed ? fmt::format("k{}:", random() % 9) : "");
        if (indent < 8 && random() % 3 == 0) {
            text += "\n";
            write_random_block(random, text, indent + 4);
        } else {
            text += " " + replace_all(values[random() % values.size()], "\n ", "\n    " + margin) +
                    "\n";
        }
    }
}

TEST_CASE("YAML keeps its text, its lines and its repeated keys, and locates its faults") {
    bool is_own = false;
    SUBCASE("conda's files") {}
    SUBCASE("varsolve's own files") { is_own = true; }
    const auto tree = [&](const std::string& text) {
        const FilePtr file = SourceFile::make("f", text);
        return tree_text(*(is_own ? parse_own_yaml(*file) : parse_yaml(*file)));
    };
    check_table(R"(
        a:\n- 3.10\n\n- '010'      => {a@1: [3.10@2, '010'@4]}
        a: 1\na: 2                 => {a@1: 1@1, a@2: 2@2}
        a:\nb: ~\nc: null          => {a@1: null(), b@2: null(~), c@3: null(null)}
        a:\nnull_b: 1              => {a@1: null(), null_b@2: 1@2}
        a: &x [1]\nb: *x           => {a@1: [1@1], b@2: [1@1]}
        ---\na: >-\n  b\n  c       => {a@2: 'b c'@2}
        # only a comment           => null()
        a:\n- 1\n  b: 2            => exit 1 invalid-yaml at f:3
        a: 1\nb: *absent           => exit 1 invalid-yaml at f:2
        a: &x [*x]                 => exit 1 invalid-yaml at f:1
        a: 1\n---\nb: 2            => exit 1 invalid-yaml at f:2
        \n  a: 1\nb: 2             => exit 1 invalid-yaml at f:3
        a: 1\nb: {{ c }}           => exit 1 invalid-yaml at f:2
        a: 1\nb: 'it''s\nc: 2\n    => exit 1 invalid-yaml at f:2
        a: "b\"\nc: 2\n            => exit 1 invalid-yaml at f:1
        é: "b\\"\nc: ''''\n        => {é@1: 'b\'@1, c@2: '''@2}
        ,                          => exit 1 invalid-yaml at f:1
    )",
                tree);
    CHECK_THROWS_WITH(tree("a:\n\t- 1\n"), "this is not valid YAML: a tab cannot indent a line");
    CHECK_THROWS_WITH(tree({"\xFF\xFEk\0:\0", 6}), "f is in UTF-16");
    CHECK(tree("\xEF\xBB\xBF"
               "a:  \r\n    - 1 \r\n    - 2") == tree("a:\n- 1\n- 2\n"));
}

TEST_CASE("a key is looked up as in Python: the last one, and then a merged one") {
    const FilePtr file = SourceFile::make("f", "base: &b {a: 1, b: 1}\n<<: *b\na: 2\na: 3\n");
    const YamlPtr root = parse_yaml(*file);
    CHECK(tree_text((*root)["a"]) == "3@4");
    CHECK(tree_text((*root)["b"]) == "1@1");
    CHECK(root->find("c") == nullptr);
}

TEST_CASE("the cache agrees with the parser, whichever lines are left out") {
    int sound = 0;
    int broken = 0;
    for (unsigned seed = 0; seed < 60; ++seed) {
        std::mt19937 random(seed);
        std::string whole = seed % 10 == 0 ? "first: &x 1\n" : "";
        write_random_block(random, whole, 0);
        if (seed % 3 == 0) {
            whole += "outputs:\n";
            for (int item = 0; item < 4; ++item)
                write_random_block(random, whole += "  - name: a\n", 4);
            whole += "about: b\n";
        }
        if (seed % 10 == 0) whole += "last: *x\n";
        const FilePtr file = SourceFile::make("f", whole);
        YamlCache cache(*file);
        for (unsigned round = 0; round < 8; ++round) {
            MappedText text;
            for (int line = 1; line <= std::ssize(file->lines()); ++line) {
                if (random() % 80 < round) continue;
                text.text.append(file->line(line)) += '\n';
                text.lines.push_back(line);
            }
            INFO("seed ", seed, ":\n", text.text);
            const auto plain =
                result_or_failure([&] { return tree_text(*parse_yaml(text, *file)); });
            CHECK(result_or_failure([&] { return tree_text(*cache.parse(text)); }) == plain);
            ++(plain.starts_with("exit") ? broken : sound);
        }
    }
    CHECK(sound > 100);
    CHECK(broken > 10);
}

TEST_CASE("a scalar's span is its text in the file, in bytes and inside its quotes") {
    check_table(R"(
        a: 1.10  # 1.10            => a|1.10
        a: ['x y', "z"]            => a|x y|z
        a: [&x é, !!str "b"]       => a|é|b
        é: [ü, ö]                  => é|ü|ö
        a: |\n  b\n  c\nd: e       => a|d||\n  b\n  c|e
    )",
                [](const std::string& text) {
                    return written_scalars(*parse_yaml(*SourceFile::make("f", text)));
                });
    const FilePtr file = SourceFile::make("f", "a: 'x\u2028y'\nb: c\n");
    CHECK((*parse_yaml(*file))["b"].span == Span{file.get(), 2, 4, 2, 5});
}

TEST_CASE("in text that Jinja has made, a span covers the Jinja that wrote the value") {
    const FilePtr file =
        SourceFile::make("f", "{% set v = 1 %}\n- nccl {{ v }}  # [linux]\n- {{ v }}\n- zlib\n");
    const YamlPtr root = parse_yaml({"- nccl 1\n- 1\n- zlib\n", {2, 3, 4}}, *file);
    CHECK(written_scalars(*root) == "nccl {{ v }}|{{ v }}|zlib");
    const std::string_view value = root->items[0]->text;
    CHECK(root->items[0]->span.part(value, value.substr(0, 4)).text() == "nccl");
    CHECK(root->items[0]->span.part(value, value.substr(5)).text() == "nccl {{ v }}");
}

TEST_CASE("a no-break space is blamed only where a plain space mends the fault") {
    const auto advice = [](const std::string& text) {
        try {
            parse_yaml(*SourceFile::make("f", text));
        } catch (const Error& error) {
            return error.finding().notes.at(0);
        }
        return std::string();
    };
    CHECK(advice("a: 1\nb:\u00A02\nc: 3\n") == no_break_space_advice(2));
    CHECK(advice("a:\n  b:\u00A01\n  c: 2\n") == no_break_space_advice(2));
    CHECK(advice("# note:\u00A0x\na: 'b\n").starts_with("check the indentation"));
    CHECK(advice("a: 'b:\u00A0c'\n- d\n").starts_with("check the indentation"));
}

TEST_CASE(
    "as written, a file has the lines of every platform, less those that cannot stand together") {
    const FilePtr file = SourceFile::make(
        "f", "a: 1  # [osx]\n  - 2  # [win]\nb:\n  # why\n  - 3  # [win]\n\n  - 4\na: [5]\n");
    const AsWritten& written = AsWritten::of(*file);
    CHECK(tree_text(written.root()) == "{a@1: 1@1, b@3: [3@5, 4@7], a@8: [5@8]}");
    CHECK_THROWS_AS(written.whole(), Error);
    CHECK(written.definitions("a").size() == 2);
    CHECK(top_key_of({file.get(), 7}) == "b");
    CHECK(lines_below(3, *written.pair_at(3)->value) == std::vector{5, 7});
    CHECK(written.list_at(5) == written.root().find("b"));
    CHECK(written.list_at(8) == nullptr);
}

}  // namespace
}  // namespace varsolve::testing
