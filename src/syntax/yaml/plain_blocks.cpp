#include "syntax/yaml/plain_blocks.hpp"

#include "syntax/yaml/mark_map.hpp"
#include "syntax/yaml/tree_builder.hpp"

namespace varsolve {
namespace {

bool is_plain_ascii(std::string_view text) {
    unsigned char other = 0;
    for (const unsigned char c : text) other |= (c < ' ' && c != '\n') || c > '~' ? 1 : 0;
    return other == 0;
}

bool is_at_dash(std::string_view text) { return text == "-" || text.starts_with("- "); }

/// Each function that reads returns false where the text is not of the plain kind.
class PlainBlockReader {
public:
    PlainBlockReader(const MappedText& text, const SourceFile& file) : marks_(text, file) {}

    std::optional<YamlDocument> read() {
        move_to_row(0);
        const std::size_t first_column = column_;
        if (at_end() || (!is_at_dash(rest_) && key_length() == 0) || !read_node(0) || !at_end())
            return std::nullopt;
        YamlDocument document = builder_.finish();
        document.block_column = first_column;
        return document;
    }

private:
    using Kind = YamlNode::Kind;

    bool at_end() const { return row_ == marks_.size(); }

    /// Moves on by `count` characters and any spaces. A comment counts as the end of the line.
    void pass(std::size_t count) {
        while (count < rest_.size() && rest_[count] == ' ') ++count;
        column_ += count;
        rest_.remove_prefix(count);
        if (rest_.starts_with('#')) rest_ = {};
    }

    /// To the first thing on this row or a later one.
    void move_to_row(std::size_t row) {
        for (row_ = row; !at_end(); ++row_) {
            rest_ = marks_.text(row_);
            column_ = 0;
            pass(0);
            if (!rest_.empty()) return;
        }
    }

    Span span_at(std::size_t offset, std::size_t length) const {
        return marks_.span({0, row_, column_ + offset}, {0, row_, column_ + offset + length});
    }

    /// Where the text without quotes that starts here ends: at a colon, a comment or the line's
    /// end. 0 if none starts here.
    std::size_t plain_end() const {
        if (has_text("?:,[]{}#&*!|>'\"%@`", rest_.substr(0, 1)) || is_at_dash(rest_) ||
            (column_ == 0 && (rest_.starts_with("---") || rest_.starts_with("..."))))
            return 0;
        for (std::size_t at = 1; at < rest_.size(); ++at) {
            if (rest_[at] == ':' ? at + 1 == rest_.size() || rest_[at + 1] == ' '
                                 : rest_[at] == '#' && rest_[at - 1] == ' ')
                return at;
        }
        return rest_.size();
    }

    /// Up to its colon; 0 if no key starts here. libyaml takes none of over 1,024 characters.
    std::size_t key_length() const {
        const std::size_t end = plain_end();
        return end < std::min<std::size_t>(rest_.size(), 1'000) && rest_[end] == ':' ? end : 0;
    }

    void add_plain(std::size_t length) {
        const std::string_view text = trim_right(rest_.substr(0, length));
        const bool is_null = is_one_of(text, {"~", "null", "Null", "NULL"});
        builder_.scalar({is_null ? Kind::Null : Kind::Scalar, false, span_at(0, text.size()),
                         std::string(text)},
                        {});
    }

    /// A mapping, a list or a scalar. The lines of a `|` text need at least the indent `least`.
    bool read_node(std::size_t least) {
        if (is_at_dash(rest_)) return read_list(false);
        return key_length() > 0 ? read_mapping() : read_scalar(least);
    }

    bool read_mapping() {
        const std::size_t indent = column_;
        builder_.open(Kind::Mapping, span_at(0, 0), {});
        while (!at_end() && column_ == indent) {
            const std::size_t length = key_length();
            if (length == 0) return false;
            add_plain(length);
            const Span colon = span_at(length + 1, 0);
            pass(length + 1);
            if (!(rest_.empty() ? read_below(indent, colon, true) : read_scalar(indent + 1)))
                return false;
        }
        builder_.close();
        return at_end() || column_ < indent;
    }

    /// One that `is_flush` has its dashes in the column of its key.
    bool read_list(bool is_flush) {
        const std::size_t indent = column_;
        builder_.open(Kind::Sequence, span_at(0, is_flush ? 1 : 0), {});
        while (!at_end() && column_ == indent && is_at_dash(rest_)) {
            const Span dash = span_at(1, 0);
            pass(1);
            if (!(rest_.empty() ? read_below(indent, dash, false) : read_node(indent + 1)))
                return false;
        }
        builder_.close();
        return at_end() || column_ < indent || (is_flush && column_ == indent);
    }

    /// The value of a key or a dash that ends its line at `end`.
    bool read_below(std::size_t indent, Span end, bool is_of_key) {
        move_to_row(row_ + 1);
        if (!at_end() && column_ > indent) return read_node(indent + 1);
        if (!at_end() && column_ == indent && is_of_key && is_at_dash(rest_))
            return read_list(true);
        builder_.scalar({.span = end}, {});
        return true;
    }

    bool read_scalar(std::size_t least) {
        if (rest_[0] == '|') return read_literal(least);
        if (rest_[0] == '"' || rest_[0] == '\'') {
            const std::size_t close = rest_.find(rest_[0], 1);
            if (close == rest_.npos) return false;
            const std::string_view text = rest_.substr(1, close - 1);
            const bool has_escape = rest_[0] == '"' && has_text(text, "\\");
            if (has_escape || (close + 1 < rest_.size() && rest_[close + 1] != ' ')) return false;
            builder_.scalar({Kind::Scalar, true, span_at(1, text.size()), std::string(text)}, {});
            pass(close + 1);
            if (!rest_.empty()) return false;
        } else {
            const std::size_t end = plain_end();
            if (end == 0 || (end < rest_.size() && rest_[end] == ':')) return false;
            add_plain(end);
        }
        move_to_row(row_ + 1);
        return true;
    }

    bool read_literal(std::size_t least) {
        std::size_t row = row_ + 1;
        if (!is_one_of(rest_, {"|", "|-"}) || row == marks_.size()) return false;
        const std::size_t indent = marks_.text(row).find_first_not_of(' ');
        if (indent == rest_.npos || indent < least) return false;
        std::string text;
        for (; row < marks_.size(); ++row) {
            const std::string_view line = marks_.text(row);
            const std::size_t first = line.find_first_not_of(' ');
            if (first < indent) break;
            if (first == line.npos && !line.empty()) return false;
            text.append(line.substr(std::min(indent, line.size()))) += '\n';
        }
        text.resize(text.find_last_not_of('\n') + (rest_ == "|" ? 2 : 1));
        builder_.scalar(
            {Kind::Scalar, true, marks_.span({0, row_, column_}, {0, row, 0}), std::move(text)},
            {});
        move_to_row(row);
        return true;
    }

    const MarkMap marks_;
    YamlTreeBuilder builder_;
    std::size_t row_ = 0;
    std::size_t column_ = 0;
    /// From there to the end of the row.
    std::string_view rest_;
};

}  // namespace

std::optional<YamlDocument> read_plain_blocks(const MappedText& text, const SourceFile& file) {
    if (!text.text.ends_with('\n') || !is_plain_ascii(text.text)) return std::nullopt;
    return PlainBlockReader(text, file).read();
}

}  // namespace varsolve
