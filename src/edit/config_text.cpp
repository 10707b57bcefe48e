#include "edit/config_text.hpp"

#include <fmt/core.h>

#include "smithy/variants/selector_names.hpp"

namespace varsolve {
namespace {

bool is_content(std::string_view line) {
    return !trim(line).empty() && !trim_left(line).starts_with('#');
}

/// The key that the line opens; empty for a list item and for other text.
std::string_view key_in(std::string_view line) {
    line = trim_left(line);
    const std::size_t colon = line.find(':');
    if (colon == line.npos || line.starts_with('-') || line.starts_with('#')) return {};
    std::string_view key = trim_right(line.substr(0, colon));
    if (key.size() > 1 && (key[0] == '"' || key[0] == '\'')) key = key.substr(1, key.size() - 2);
    return key;
}

std::size_t top_indent(const SourceFile& file) {
    const auto first = std::ranges::find_if(
        file.lines(), [](std::string_view line) { return !key_in(line).empty(); });
    return first != file.lines().end() ? indent_of(*first).size() : 0;
}

std::string item_line(std::string_view indent, std::string_view value, std::string_view selector) {
    return with_selector(fmt::format("{}- {}", indent, yaml_text(value)), selector);
}

/// The usual ways to select the platform, shortest first.
Strings selector_terms(const Platform& platform) {
    const std::string arch = platform.arch == "64" ? "x86_64" : platform.arch;
    const bool has_name = platform_selector(platform, platform.os + platform.arch).has_value();
    return {platform.os, has_name ? platform.os + platform.arch : platform.os + " and " + arch};
}

}  // namespace

std::string_view indent_of(std::string_view line) {
    return line.substr(0, line.size() - trim_left(line).size());
}

std::string_view selector_of(Span line) {
    return line.file != nullptr ? split_selector(line.file->line(line.line)).selector : "";
}

std::vector<int> value_lines(Span key) {
    const std::size_t depth = indent_of(key.file->line(key.line)).size();
    std::vector<int> lines;
    for (int number = key.line + 1; number <= std::ssize(key.file->lines()); ++number) {
        const std::string_view line = key.file->line(number);
        if (!is_content(line)) continue;
        const std::size_t own = indent_of(line).size();
        if (own < depth || (own == depth && !trim_left(line).starts_with('-'))) break;
        lines.push_back(number);
    }
    return lines;
}

Cell top_key_of(Span line) {
    const std::size_t depth = top_indent(*line.file);
    for (; line.line > 0; --line.line) {
        const std::string_view text = line.file->line(line.line);
        if (indent_of(text).size() <= depth && !key_in(text).empty())
            return {std::string(key_in(text)), line};
    }
    return {};
}

std::vector<int> definitions_of(const SourceFile& file, std::string_view key) {
    std::vector<int> lines;
    const std::size_t depth = top_indent(file);
    for (int number = 1; number <= std::ssize(file.lines()); ++number) {
        const std::string_view line = file.line(number);
        if (has_text(line, key) && indent_of(line).size() == depth && key_in(line) == key)
            lines.push_back(number);
    }
    return lines;
}

LineEdits remove_definition(Span key) {
    LineEdits edits{{key.line, 1}};
    for (const int line : value_lines(key)) edits.push_back({line, 1});
    return edits;
}

std::string yaml_text(std::string_view value) {
    const auto is_plain = [](char c) { return is_word(c) || has_text(".*/+-:, =<>", {&c, 1}); };
    if (!value.empty() && is_word(value[0]) && std::ranges::all_of(value, is_plain) &&
        !has_text(value, ": ") && !value.ends_with(':') && !value.ends_with(' '))
        return std::string(value);
    return "'" + replace_all(value, "'", "''") + "'";
}

std::string with_selector(std::string content, std::string_view selector) {
    return selector.empty() ? std::move(content) : fmt::format("{}  # [{}]", content, selector);
}

std::string reselected(Span line, std::string_view selector) {
    const std::string_view text = line.file->line(line.line);
    const std::string_view old = selector_of(line);
    if (old.empty()) return with_selector(std::string(trim_right(text)), selector);
    const std::size_t start = old.data() - text.data();
    const std::string_view after = text.substr(start + old.size() + 1);
    if (!selector.empty()) return fmt::format("{}{}]{}", text.substr(0, start), selector, after);
    const std::string joined = fmt::format("{}{}", text.substr(0, start - 1), trim_left(after));
    std::string_view bare = trim_right(joined);
    if (bare.ends_with('#')) bare.remove_suffix(1);
    return std::string(trim_right(bare));
}

std::string both_selectors(std::string_view left, std::string_view right) {
    if (left.empty() || right.empty()) return std::string(left.empty() ? right : left);
    const auto operand = [](std::string_view text) {
        return has_text(text, " or ") ? fmt::format("({})", text) : std::string(text);
    };
    return operand(left) + " and " + operand(right);
}

std::string selector_for(const Strings& platforms, const Matrix& matrix) {
    std::vector<Platform> chosen;
    std::vector<Platform> others;
    for (const PlatformMatrix& each : matrix.platforms)
        (contains(platforms, each.platform.str()) ? chosen : others).push_back(each.platform);
    if (others.empty()) return {};
    Strings terms;
    for (const Platform& platform : chosen) {
        const bool shares_os = std::ranges::count(others, platform.os, &Platform::os) > 0;
        add_once(terms, selector_terms(platform)[shares_os ? 1 : 0]);
    }
    return join(terms, " or ");
}

LineEdits insert_values(const Entry& entry, std::size_t place, const Strings& values,
                        std::string_view selector) {
    const Cell& near = entry.values[std::min(place, entry.values.size() - 1)];
    const std::string_view line = entry.span.file->line(near.span.line);
    if (trim_left(line).starts_with("- ")) {
        LineEdit edit{near.span.line + (place < entry.values.size() ? 0 : 1)};
        for (const std::string& value : values)
            edit.inserted.push_back(item_line(indent_of(line), value, selector));
        return {edit};
    }
    // The value is not a list of lines yet.
    const std::string_view own = selector_of(entry.span);
    const std::string indent(indent_of(entry.span.file->line(entry.span.line)));
    LineEdits edits = remove_definition(entry.span);
    Strings& lines = edits[0].inserted = {with_selector(indent + entry.key + ":", own)};
    for (std::size_t i = 0; i <= entry.values.size(); ++i) {
        for (const std::string& value : i == place ? values : Strings{})
            lines.push_back(item_line(indent + "  ", value, selector));
        if (i < entry.values.size())
            lines.push_back(item_line(indent + "  ", entry.values[i].text, own));
    }
    return edits;
}

LineEdits append_values(const SourceFile& file, const std::string& key, const Strings& values,
                        std::string_view selector) {
    const std::vector<int> defined = definitions_of(file, key);
    LineEdits edits;
    std::string indent(top_indent(file), ' ');
    if (defined.empty()) {
        edits.push_back({static_cast<int>(file.lines().size()) + 1,
                         0,
                         {with_selector(indent + key + ":", selector)}});
        indent += "  ";
    } else {
        // A key with no value left is dropped, so its own line needs no selector.
        const Span line{&file, defined.back()};
        const std::vector<int> lines = value_lines(line);
        indent = lines.empty() ? indent + "  " : std::string(indent_of(file.line(lines[0])));
        edits.push_back({line.line, 1, {reselected(line, "")}});
        edits.push_back({(lines.empty() ? line.line : lines.back()) + 1});
    }
    for (const std::string& value : values)
        edits.back().inserted.push_back(item_line(indent, value, selector));
    return edits;
}

}  // namespace varsolve
