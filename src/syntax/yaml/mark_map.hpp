#pragma once

#include <yaml.h>

#include "base/span.hpp"

namespace varsolve {

/// Turns libyaml's marks in a text into spans of the file that the text was made from.
class MarkMap {
public:
    MarkMap(const MappedText& text, const SourceFile& file) : file_(file) {
        rows_.reserve(text.lines.size());
        std::size_t index = 0;
        unsigned char bits = 0;
        for (const char c : text.text) bits |= c;
        for (const std::string_view row : split_lines(text.text))
            add_row(row, text.lines[index++], bits < 0x80);
    }

    std::size_t size() const { return rows_.size(); }
    std::string_view text(std::size_t row) const { return rows_[row].text; }

    Span span(yaml_mark_t start, yaml_mark_t end) const {
        if (rows_.empty()) return {&file_, 1};
        // A block scalar ends at the start of the line below it.
        if (end.column == 0 && end.line > start.line) end = {0, end.line - 1, SIZE_MAX};
        const auto [line, column] = place(start, false);
        const auto [end_line, end_column] = std::max(place(end, true), std::pair(line, column));
        return {&file_, line, column, end_line, end_column};
    }

    /// The same within a row of ASCII.
    Span span(std::size_t row, std::size_t start, std::size_t end) const {
        const TextLine& own = rows_[row];
        if (end > own.verbatim) return span({0, row, start}, {0, row, end});
        return {&file_, own.line, static_cast<int>(start) + 1, own.line, static_cast<int>(end) + 1};
    }

private:
    /// A line as libyaml counts them.
    struct TextLine {
        std::string_view text;
        int line;
        /// How many of its first bytes are those of the file's line. Jinja has written the rest.
        std::size_t verbatim;
        bool is_ascii;
    };

    void add_row(std::string_view text, int line, bool is_known_ascii) {
        unsigned char bits = 0;
        for (const char c : is_known_ascii ? "" : text) bits |= c;
        const std::string_view own = file_.line(line);
        const std::size_t verbatim = own.starts_with(text)
                                         ? text.size()
                                         : std::ranges::mismatch(text, own).in1 - text.begin();
        rows_.push_back({text, line, verbatim, bits < 0x80});
        // YAML also starts a line after each of these.
        for (std::size_t at = 0; bits >= 0x80 && at < text.size(); ++at) {
            if (text.substr(at, 2) == "\u0085" ||
                is_one_of(text.substr(at, 3), {"\u2028", "\u2029"}))
                rows_.push_back({{}, line, 0, true});
        }
    }

    /// libyaml counts characters, and a span counts bytes.
    static std::size_t offset_of(const TextLine& row, std::size_t characters) {
        if (row.is_ascii) return std::min(characters, row.text.size());
        const auto found = std::ranges::find_if(
            row.text, [&](char c) { return starts_character(c) && characters-- == 0; });
        return found - row.text.begin();
    }

    /// Where the line ends, without a comment that starts after `from`.
    static std::size_t end_of_content(std::string_view line, std::size_t from) {
        std::size_t hash = line.find('#', from + 1);
        while (hash != line.npos && line[hash - 1] != ' ') hash = line.find('#', hash + 1);
        return trim_right(line.substr(0, hash)).size();
    }

    std::pair<int, int> place(yaml_mark_t mark, bool is_end) const {
        const TextLine& row = rows_[std::min(mark.line, rows_.size() - 1)];
        std::size_t offset = offset_of(row, mark.line < rows_.size() ? mark.column : SIZE_MAX);
        if (offset > row.verbatim) {
            offset = is_end ? end_of_content(file_.line(row.line), row.verbatim) : row.verbatim;
        }
        return {row.line, static_cast<int>(offset) + 1};
    }

    const SourceFile& file_;
    std::vector<TextLine> rows_;
};

}  // namespace varsolve
