#include "fuzz.hpp"
#include "syntax/yaml/as_written.hpp"
#include "syntax/yaml/cache.hpp"
#include "syntax/yaml/parse.hpp"
#include "syntax/yaml/plain_blocks.hpp"

namespace varsolve::fuzz {
namespace {

bool same_tree(const YamlPtr& left, const YamlPtr& right) {
    const auto same_pair = [](const YamlNode::Pair& a, const YamlNode::Pair& b) {
        return same_tree(a.key, b.key) && same_tree(a.value, b.value);
    };
    return left->kind == right->kind && left->quoted == right->quoted &&
           left->text == right->text &&
           (!left->is_scalar() || left->span.line == right->span.line) &&
           std::ranges::equal(left->items, right->items, same_tree) &&
           std::ranges::equal(left->pairs, right->pairs, same_pair);
}

/// Leaves out one line after another, as selectors do.
void check_cache(const SourceFile& file) {
    YamlCache cache(file);
    for (int left_out = 0; left_out <= std::min<int>(std::ssize(file.lines()), 12); ++left_out) {
        MappedText text;
        for (int line = 1; line <= std::ssize(file.lines()); ++line) {
            if (line == left_out) continue;
            text.text.append(file.line(line)) += '\n';
            text.lines.push_back(line);
        }
        const YamlPtr cached = cache.parse(text);
        const YamlDocument whole = read_yaml(text, file);
        require(!whole.fault && same_tree(cached, whole.root),
                "parsing by sections gives the same tree");
    }
}

void check_plain_blocks(const SourceFile& file) {
    const auto plain = read_plain_blocks(file.mapped_text(), file);
    if (!plain) return;
    const YamlDocument whole = read_with_libyaml(file.mapped_text(), file);
    require(!whole.fault && same_tree(plain->root, whole.root),
            "the short cut gives libyaml's tree");
}

void check_spans(const YamlNode& root, const SourceFile& file) {
    root.visit([&](const YamlNode& node) {
        require(node.span.text().size() <= file.text().size(), "a span lies inside its file");
    });
}

void check_parser(const SourceFile& file, const std::function<void()>& parse) {
    try {
        parse();
    } catch (const Error& error) {
        require(error.finding().where.file == &file, "an error names its file");
    }
}

}  // namespace

void run(std::string_view input) {
    const FilePtr file = SourceFile::make("meta.yaml", std::string(input));
    check_parser(*file, [&] { check_spans(*parse_yaml(*file), *file); });
    check_parser(*file, [&] { check_cache(*file); });
    check_parser(*file, [&] { check_plain_blocks(*file); });
    check_parser(*file, [&] { check_spans(*parse_own_yaml(*file), *file); });
    check_parser(*file, [&] { check_spans(AsWritten::of(*file).root(), *file); });
}

}  // namespace varsolve::fuzz
