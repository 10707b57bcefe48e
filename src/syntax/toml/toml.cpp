#include "syntax/toml/toml.hpp"

#define TOML_ENABLE_FORMATTERS 0
// pixi takes TOML 1.1, where an inline table may have several lines.
#define TOML_ENABLE_UNRELEASED_FEATURES 1
#define TOML_MAX_NESTED_VALUES 20
#include <toml++/toml.h>

#include <sstream>

#include "base/limits.hpp"

namespace varsolve {
namespace {

/// toml++ counts columns in characters, so only a line of ASCII gets them.
Span toml_span(const SourceFile& file, const toml::source_region& region, int quotes) {
    const auto line = static_cast<int>(region.begin.line);
    const auto is_ascii = [](char c) { return (c & 0x80) == 0; };
    const std::string_view text = file.line(line);
    if (region.end.line != region.begin.line || text.size() > limits::kValueBytes ||
        !std::ranges::all_of(text, is_ascii))
        return {&file, line};
    return {&file, line, static_cast<int>(region.begin.column) + quotes, line,
            static_cast<int>(region.end.column) - quotes};
}

std::string toml_text(const toml::node& node) {
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* truth = node.as_boolean()) return truth->get() ? "true" : "false";
    if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
    if (const auto* real = node.as_floating_point()) return fmt::format("{:#}", real->get());
    std::ostringstream text;
    if (const auto* date = node.as_date()) text << date->get();
    if (const auto* time = node.as_time()) text << time->get();
    if (const auto* moment = node.as_date_time()) text << moment->get();
    return text.str();
}

YamlPtr from_toml(const toml::node& node, const SourceFile& file, int depth) {
    auto result = std::make_shared<YamlNode>();
    result->span = toml_span(file, node.source(), node.is_string() ? 1 : 0);
    check_limit(depth, limits::kNesting, "levels of nesting", result->span);
    if (const auto* table = node.as_table()) {
        result->kind = YamlNode::Kind::Mapping;
        for (const auto& [key, value] : *table) {
            YamlNode name{YamlNode::Kind::Scalar, true, toml_span(file, key.source(), 0),
                          std::string(key.str())};
            result->pairs.push_back(
                {std::make_shared<YamlNode>(std::move(name)), from_toml(value, file, depth + 1)});
        }
        std::ranges::stable_sort(result->pairs, {}, [](const YamlNode::Pair& pair) {
            return std::pair(pair.key->span.line, pair.key->span.column);
        });
    } else if (const auto* array = node.as_array()) {
        result->kind = YamlNode::Kind::Sequence;
        for (const auto& item : *array) result->items.push_back(from_toml(item, file, depth + 1));
    } else {
        result->kind = YamlNode::Kind::Scalar;
        result->quoted = !node.is_number() && !node.is_boolean();
        result->text = toml_text(node);
    }
    return result;
}

}  // namespace

YamlPtr parse_toml(const SourceFile& file) {
    // toml++ does not bound the tables that a dotted key nests, and walks them by recursion.
    int number = 0;
    for (const std::string_view line : file.lines()) {
        check_limit(std::ranges::count(line, '.'), limits::kTomlDots, "dots in a line",
                    {&file, ++number});
    }
    try {
        return from_toml(toml::parse(file.text()), file, 0);
    } catch (const toml::parse_error& error) {
        throw invalid("invalid-config", Span{&file, static_cast<int>(error.source().begin.line)},
                      fmt::format("{} is not valid TOML: {}", file.name(), error.description()),
                      "correct this line");
    }
}

}  // namespace varsolve
