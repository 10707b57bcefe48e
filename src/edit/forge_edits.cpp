#include "edit/forge_edits.hpp"

#include "edit/proposals.hpp"
#include "syntax/yaml/as_written.hpp"

namespace varsolve {
namespace {

std::size_t leading_spaces(std::string_view line) { return line.size() - trim_left(line).size(); }

/// The indent of a line once its setting's key has gone from `from` to `to`.
std::size_t shifted_indent(std::string_view line, std::size_t from, std::size_t to) {
    return std::max(leading_spaces(line) + to, from) - from;
}

}  // namespace

bool starts_its_line(const YamlNode& mapping, const YamlNode::Pair& setting) {
    const Span& key = setting.key->span;
    const std::string_view before = key.file->line(key.line).substr(0, key.column - 1);
    return !mapping.in_brackets && mapping.span.contains(key) &&
           is_one_of(trim_left(before), {"", "\"", "'"});
}

std::size_t indent_width(const YamlNode& node) {
    const Span& first = node.pairs.empty() ? node.span : node.pairs[0].key->span;
    return leading_spaces(first.file->line(first.line));
}

int last_line_of(const YamlNode::Pair& setting) {
    return std::max(setting.key->span.line, setting.value->span.last_line());
}

Slip respell(const YamlNode& word, const std::string& text, bool is_certain) {
    return {word.span,
            fmt::format("write {} at {}", text, word.span.str()),
            {{word.span, text}},
            is_certain};
}

TextEdits indent_setting(const YamlNode::Pair& setting, std::size_t columns) {
    const Span& key = setting.key->span;
    const std::size_t from = indent_width(*setting.key);
    std::vector<int> lines = lines_below(key.line, *setting.value);
    const bool is_deep_enough =
        !lines.empty() && columns > from &&
        leading_spaces(key.file->line(lines[0])) + (setting.value->is_sequence() ? 1 : 0) > columns;
    if (is_deep_enough) lines.clear();
    lines.push_back(key.line);
    TextEdits edits;
    for (const int number : lines) {
        const std::string_view line = key.file->line(number);
        edits.push_back({Span::of(*key.file, number, line.substr(0, leading_spaces(line))),
                         std::string(shifted_indent(line, from, columns), ' ')});
    }
    return edits;
}

Strings lines_of_setting(const YamlNode::Pair& setting, std::size_t columns) {
    const Span& key = setting.key->span;
    Strings lines;
    for (int number = key.line; number <= last_line_of(setting); ++number) {
        const std::string_view line = key.file->line(number);
        const std::size_t indent =
            trim(line).empty() ? 0 : shifted_indent(line, indent_width(*setting.key), columns);
        lines.push_back(std::string(indent, ' ').append(trim_left(line)));
    }
    return lines;
}

TextEdit cut_setting(const YamlNode::Pair& setting) {
    const Span& key = setting.key->span;
    return {{key.file, key.line, 1, last_line_of(setting) + 1, 1}, ""};
}

Slip delete_setting(const YamlNode::Pair& setting) {
    const Span& key = setting.key->span;
    TextEdits edits{remove_line(*key.file, key.line)};
    for (const int line : lines_below(key.line, *setting.value))
        edits.push_back(remove_line(*key.file, line));
    return {key, fmt::format("delete {} at {}", setting.key->text, key.str()), std::move(edits)};
}

std::optional<TextEdit> add_to_section(const YamlNode& root, std::string_view section,
                                       Strings lines) {
    const YamlNode::Pair* there = root.find_pair(section);
    const bool has_lines = there != nullptr && there->value->is_mapping();
    if (root.in_brackets || root.pairs.empty() || (there != nullptr && there->value->in_brackets))
        return std::nullopt;
    const std::string margin(indent_width(root), ' ');
    for (std::string& line : lines)
        line.insert(0, has_lines ? indent_width(*there->value) : margin.size() + 2, ' ');
    if (there == nullptr) lines.insert(lines.begin(), fmt::format("{}{}:", margin, section));
    const int above = last_line_of(there != nullptr ? *there : root.pairs.back());
    return TextEdit::insert_lines(*root.span.file, above + 1, lines);
}

}  // namespace varsolve
