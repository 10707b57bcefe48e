#include "syntax/yaml/plain_blocks.hpp"

#include "base/limits.hpp"
#include "syntax/yaml/mark_map.hpp"

namespace varsolve {
namespace {

bool is_plain_ascii(std::string_view text) {
    unsigned char other = 0;
    for (const unsigned char c : text) other |= (c < ' ' && c != '\n') || c > '~' ? 1 : 0;
    return other == 0;
}

bool is_at_dash(std::string_view text) {
    return !text.empty() && text[0] == '-' && (text.size() == 1 || text[1] == ' ');
}

/// The signs that no text without quotes starts with.
constexpr auto kIndicators = [] {
    std::array<bool, 128> table{};
    for (const char c : std::string_view("?:,[]{}#&*!|>'\"%@`")) table[c] = true;
    return table;
}();

std::shared_ptr<YamlNode> new_node(YamlNode::Kind kind, bool quoted, const Span& span,
                                   std::string_view text) {
    auto node = std::make_shared<YamlNode>();
    node->kind = kind;
    node->quoted = quoted;
    node->span = span;
    if (!text.empty()) node->text = std::string(text);
    return node;
}

/// Each function that reads returns null where the text is not of the plain kind. That takes in
/// what may be past a limit, so that it is refused in one place.
class PlainBlockReader {
public:
    PlainBlockReader(const MappedText& text, const SourceFile& file, KnownScalars* known)
        : marks_(text, file), known_(known) {}

    std::optional<YamlDocument> read() {
        move_to_row(0);
        const std::size_t first_column = column_;
        if (at_end() || (!is_at_dash(rest_) && !is_key(plain_end()))) return std::nullopt;
        YamlPtr root = read_node(0, 0);
        if (!root || !at_end()) return std::nullopt;
        return YamlDocument{std::move(root), std::nullopt, first_column};
    }

private:
    using Kind = YamlNode::Kind;

    bool at_end() const { return row_ == marks_.size(); }
    bool has_room(int depth) const {
        return depth < limits::kNesting - 1 && nodes_ + 4 < limits::kYamlNodes;
    }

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
        return marks_.span(row_, column_ + offset, column_ + offset + length);
    }

    std::shared_ptr<YamlNode> collection(Kind kind, Span span) {
        ++nodes_;
        return new_node(kind, false, span, {});
    }

    YamlPtr make(Kind kind, Span span, std::string_view text = {}, bool quoted = false) {
        ++nodes_;
        return known_ != nullptr ? known_->get(kind, quoted, span, text)
                                 : new_node(kind, quoted, span, text);
    }

    /// Where the text without quotes that starts here ends: at a colon, a comment or the line's
    /// end. 0 if none starts here.
    std::size_t plain_end() const {
        if (kIndicators[rest_[0]] || is_at_dash(rest_) ||
            (column_ == 0 && (rest_.starts_with("---") || rest_.starts_with("..."))))
            return 0;
        for (std::size_t at = 1; at < rest_.size(); ++at) {
            if (rest_[at] > ':') continue;
            if (rest_[at] == ':' ? at + 1 == rest_.size() || rest_[at + 1] == ' '
                                 : rest_[at] == '#' && rest_[at - 1] == ' ')
                return at;
        }
        return rest_.size();
    }

    /// Whether a key ends there. libyaml takes none of over 1,024 characters.
    bool is_key(std::size_t end) const {
        return end > 0 && end < std::min<std::size_t>(rest_.size(), 1'000) && rest_[end] == ':';
    }

    YamlPtr plain(std::size_t length) {
        const std::string_view text = trim_right(rest_.substr(0, length));
        const bool is_null = text.size() <= 4 && is_one_of(text, {"~", "null", "Null", "NULL"});
        return make(is_null ? Kind::Null : Kind::Scalar, span_at(0, text.size()), text);
    }

    /// A mapping, a list or a scalar. The lines of a `|` text need at least the indent `least`.
    YamlPtr read_node(std::size_t least, int depth) {
        if (is_at_dash(rest_)) return read_list(false, depth + 1);
        const std::size_t end = plain_end();
        return is_key(end) ? read_mapping(depth + 1) : read_scalar(least, end);
    }

    YamlPtr read_mapping(int depth) {
        const std::size_t indent = column_;
        const auto node = collection(Kind::Mapping, span_at(0, 0));
        node->pairs.reserve(4);
        while (!at_end() && column_ == indent) {
            const std::size_t length = plain_end();
            if (!is_key(length) || !has_room(depth)) return nullptr;
            YamlPtr key = plain(length);
            pass(length + 1);
            // Nothing is written for an empty value, so its key stands for it.
            YamlPtr value = rest_.empty() ? read_below(indent, key->span, true, depth)
                                          : read_scalar(indent + 1, plain_end());
            if (!value) return nullptr;
            node->pairs.push_back({std::move(key), std::move(value)});
        }
        node->span.extend_to(node->pairs.back().value->span);
        return at_end() || column_ < indent ? node : nullptr;
    }

    /// One that `is_flush` has its dashes in the column of its key.
    YamlPtr read_list(bool is_flush, int depth) {
        const std::size_t indent = column_;
        const auto node = collection(Kind::Sequence, span_at(0, is_flush ? 1 : 0));
        node->items.reserve(2);
        while (!at_end() && column_ == indent && is_at_dash(rest_)) {
            if (!has_room(depth)) return nullptr;
            const Span dash = span_at(1, 0);
            pass(1);
            YamlPtr item = rest_.empty() ? read_below(indent, dash, false, depth)
                                         : read_node(indent + 1, depth);
            if (!item) return nullptr;
            node->items.push_back(std::move(item));
        }
        node->span.extend_to(node->items.back()->span);
        return at_end() || column_ < indent || (is_flush && column_ == indent) ? node : nullptr;
    }

    /// The value of a key or a dash that ends its line. An empty one gets the span `if_empty`.
    YamlPtr read_below(std::size_t indent, Span if_empty, bool is_of_key, int depth) {
        move_to_row(row_ + 1);
        if (!at_end() && column_ > indent) return read_node(indent + 1, depth);
        if (!at_end() && column_ == indent && is_of_key && is_at_dash(rest_))
            return read_list(true, depth + 1);
        return make(Kind::Null, if_empty);
    }

    /// `end` is that of plain_end.
    YamlPtr read_scalar(std::size_t least, std::size_t end) {
        if (rest_[0] == '|') return read_literal(least);
        YamlPtr node;
        if (rest_[0] == '"' || rest_[0] == '\'') {
            const std::size_t close = rest_.find(rest_[0], 1);
            if (close == rest_.npos) return nullptr;
            const std::string_view text = rest_.substr(1, close - 1);
            const bool has_escape = rest_[0] == '"' && has_text(text, "\\");
            if (has_escape || (close + 1 < rest_.size() && rest_[close + 1] != ' ')) return nullptr;
            node = make(Kind::Scalar, span_at(1, text.size()), text, true);
            pass(close + 1);
            if (!rest_.empty()) return nullptr;
        } else {
            if (end == 0 || (end < rest_.size() && rest_[end] == ':')) return nullptr;
            node = plain(end);
        }
        move_to_row(row_ + 1);
        return node;
    }

    YamlPtr read_literal(std::size_t least) {
        std::size_t row = row_ + 1;
        if (!is_one_of(rest_, {"|", "|-"}) || row == marks_.size()) return nullptr;
        const std::size_t indent = marks_.text(row).find_first_not_of(' ');
        if (indent == rest_.npos || indent < least) return nullptr;
        std::string text;
        for (; row < marks_.size(); ++row) {
            const std::string_view line = marks_.text(row);
            const std::size_t first = line.find_first_not_of(' ');
            if (first < indent) break;
            if (first == line.npos && !line.empty()) return nullptr;
            text.append(line.substr(std::min(indent, line.size()))) += '\n';
        }
        text.resize(text.find_last_not_of('\n') + (rest_ == "|" ? 2 : 1));
        YamlPtr node = make(Kind::Scalar, marks_.span({0, row_, column_}, {0, row, 0}), text, true);
        move_to_row(row);
        return node;
    }

    const MarkMap marks_;
    KnownScalars* known_;
    std::size_t nodes_ = 0;
    std::size_t row_ = 0;
    std::size_t column_ = 0;
    /// From there to the end of the row.
    std::string_view rest_;
};

}  // namespace

YamlPtr KnownScalars::get(YamlNode::Kind kind, bool quoted, const Span& span,
                          std::string_view text) {
    constexpr int kLinesKept = 10'000;
    if (span.line >= kLinesKept) return new_node(kind, quoted, span, text);
    if (span.line >= std::ssize(lines_)) lines_.resize(span.line + 1);
    auto& [nodes, next] = lines_[span.line];
    for (const YamlPtr& node : nodes) {
        if (node && node->span == span && node->text == text && node->kind == kind &&
            node->quoted == quoted)
            return node;
    }
    return nodes[next++ % nodes.size()] = new_node(kind, quoted, span, text);
}

std::optional<YamlDocument> read_plain_blocks(const MappedText& text, const SourceFile& file,
                                              KnownScalars* known) {
    if (!text.text.ends_with('\n') || text.text.size() > limits::kYamlBytes ||
        !is_plain_ascii(text.text))
        return std::nullopt;
    return PlainBlockReader(text, file, known).read();
}

}  // namespace varsolve
