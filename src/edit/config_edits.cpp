#include "edit/proposals.hpp"

#include "smithy/variants/selector_names.hpp"
#include "syntax/yaml/as_written.hpp"
#include "syntax/yaml/outline.hpp"

namespace varsolve {
namespace {

/// The value as YAML that reads back as the same text.
std::string yaml_text(std::string_view value) {
    const auto is_plain = [](char c) { return is_word(c) || has_text(".*/+-:, =<>", {&c, 1}); };
    if (!value.empty() && is_word(value[0]) && std::ranges::all_of(value, is_plain) &&
        !has_text(value, ": ") && !value.ends_with(':') && !value.ends_with(' '))
        return std::string(value);
    return "'" + replace_all(value, "'", "''") + "'";
}

std::string item_line(std::string_view indent, std::string_view value, std::string_view selector) {
    return with_selector(fmt::format("{}- {}", indent, yaml_text(value)), selector);
}

/// The usual way to select the platform, among others of its OS.
std::string platform_term(const Platform& platform) {
    if (platform_selector(platform, platform.os + platform.arch))
        return platform.os + platform.arch;
    return platform.os + " and " + (platform.arch == "64" ? "x86_64" : platform.arch);
}

}  // namespace

std::string indent_of(Span line) {
    const std::string_view text = line.file->line(line.line);
    return std::string(text.substr(0, text.size() - trim_left(text).size()));
}

std::vector<int> value_lines(Span key) {
    const AsWritten::Pair* pair = AsWritten::of(*key.file).pair_at(key.line);
    return pair != nullptr ? lines_below(key.line, *pair->value) : std::vector<int>{};
}

std::string_view remark_in(std::string_view line) {
    const std::string_view comment = trim_right(comment_in(line));
    if (comment.empty() || !trim_left(comment.substr(1)).starts_with('[')) return comment;
    return comment_in(comment.substr(1));
}

TextEdit remove_line(const SourceFile& file, int line) {
    const std::string_view remark = remark_in(file.line(line));
    if (remark.empty()) return TextEdit::replace_line(file, line);
    return TextEdit::replace_line(file, line, {indent_of({&file, line}).append(remark)});
}

TextEdits remove_definition(Span key) {
    TextEdits edits{remove_line(*key.file, key.line)};
    for (const int line : value_lines(key)) edits.push_back(remove_line(*key.file, line));
    return edits;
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

std::string selector_for(const Strings& platforms, const Matrix& matrix) {
    std::vector<Platform> chosen;
    std::vector<Platform> others;
    for (const PlatformMatrix& each : matrix.platforms)
        (contains(platforms, each.platform.str()) ? chosen : others).push_back(each.platform);
    if (others.empty()) return {};
    Strings terms;
    for (const Platform& platform : chosen) {
        const bool shares_os = std::ranges::count(others, platform.os, &Platform::os) > 0;
        add_once(terms, shares_os ? platform_term(platform) : platform.os);
    }
    return join(terms, " or ");
}

TextEdits insert_values(const Entry& entry, std::size_t place,
                        const std::vector<NewValue>& values) {
    const SourceFile& file = *entry.span.file;
    const Span near = entry.values[std::min(place, entry.values.size() - 1)].span;
    Strings lines;
    const auto add_values = [&](const std::string& indent) {
        for (const auto& [text, selector] : values)
            lines.push_back(item_line(indent, text, selector));
    };
    if (const YamlNode* list = AsWritten::of(file).list_at(near.line)) {
        // An item may start with a dash on a line of its own, and may run over several lines.
        int above = list->span.line - 1;
        auto item = list->items.begin();
        for (; (*item)->span.line < near.line; ++item) above = (*item)->span.last_line();
        add_values(indent_of(list->span));
        const int line = place < entry.values.size() ? lines_below(above, **item).at(0)
                                                     : (*item)->span.last_line() + 1;
        return {TextEdit::insert_lines(file, line, lines)};
    }
    // The value is not a list of lines yet.
    const std::string_view own = selector_of(entry.span);
    const std::string indent = indent_of(entry.span);
    lines = {with_selector(indent + entry.key + ":", own)};
    for (std::size_t i = 0; i <= entry.values.size(); ++i) {
        if (i == place) add_values(indent + "  ");
        if (i < entry.values.size())
            lines.push_back(item_line(indent + "  ", entry.values[i].text, own));
    }
    TextEdits edits = remove_definition(entry.span);
    edits[0] = TextEdit::replace_line(file, entry.span.line, lines);
    return edits;
}

TextEdits append_values(const SourceFile& file, const std::string& key, const Strings& values,
                        std::string_view selector) {
    const AsWritten& written = AsWritten::of(file);
    TextEdits edits;
    Strings lines;
    int last = static_cast<int>(file.lines().size());
    std::string indent = written.root().is_mapping() ? indent_of(written.root().span) : "";
    if (written.definitions(key).empty()) {
        lines = {with_selector(indent + key + ":", selector)};
        indent += "  ";
    } else {
        // A key with no value left is dropped, so its own line needs no selector.
        const Span own = written.definitions(key).back()->key->span;
        const std::vector<int> below = value_lines(own);
        indent = below.empty() ? indent + "  " : indent_of({&file, below[0]});
        last = below.empty() ? own.line : below.back();
        edits = {TextEdit::replace_line(file, own.line, {reselected(own, "")})};
    }
    for (const std::string& value : values) lines.push_back(item_line(indent, value, selector));
    edits.push_back(TextEdit::insert_lines(file, last + 1, lines));
    return edits;
}

}  // namespace varsolve
