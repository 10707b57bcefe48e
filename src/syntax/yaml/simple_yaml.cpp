#include "syntax/yaml/simple_yaml.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"

namespace varsolve {
namespace {

class SimpleYaml {
public:
    SimpleYaml(const MappedText& text, const SourceFile& file) : text_(text), file_(file) {
        advance();
    }

    YamlPtr read() {
        Node root = at_end() ? nullptr : block(-1, 0);
        return at_end() ? root : nullptr;
    }

private:
    using Node = std::shared_ptr<YamlNode>;
    using Kind = YamlNode::Kind;
    static constexpr std::size_t npos = std::string_view::npos;

    static bool is_nothing(std::string_view text) { return text.empty() || text[0] == '#'; }
    static bool spells_null(std::string_view text) {
        return text.size() <= 4 && is_one_of(text, {"null", "Null", "NULL", "~"});
    }
    static bool may_start_plain(std::string_view text) {
        return is_word(text[0]) ||
               (!has_text(",[]{}#&*!|>'\"%@`?:", text.substr(0, 1)) && !is_sequence_item(text) &&
                !text.starts_with("---") && !text.starts_with("..."));
    }

    /// The colon that ends a key, or npos.
    static std::size_t key_end(std::string_view text) {
        for (std::size_t at = 1; at < text.size(); ++at) {
            if (text[at] == '#' && text[at - 1] == ' ') break;
            if (text[at] == ':' && (at + 1 == text.size() || text[at + 1] == ' ')) return at;
        }
        return npos;
    }

    bool at_end() const { return column_ < 0; }

    std::string_view peek_line() const {
        const std::string_view rest = std::string_view(text_.text).substr(next_);
        return rest.substr(0, rest.find('\n'));
    }

    void pass_line(std::string_view line) {
        next_ = std::min(next_ + line.size() + 1, text_.text.size());
        ++rows_;
    }

    /// Moves to the next line that holds something.
    void advance() {
        while (next_ < text_.text.size()) {
            const std::string_view line = peek_line();
            pass_line(line);
            column_ = 0;
            rest_ = trim_right(line);
            skip(0);
            if (!is_nothing(rest_)) return;
        }
        column_ = -1;
    }

    /// Passes `count` characters of this line, and the spaces after them.
    void skip(std::size_t count) {
        count = std::min(rest_.find_first_not_of(' ', count), rest_.size());
        rest_.remove_prefix(count);
        column_ += static_cast<int>(count);
    }

    Node make(Kind kind, std::string_view text = {}) {
        Node node = std::make_shared<YamlNode>();
        node->kind = kind;
        node->span = {&file_, text_.lines[std::min(rows_, text_.lines.size()) - 1]};
        node->text = text;
        if (++nodes_ > limits::kYamlNodes) throw too_many_yaml_nodes(node->span);
        return node;
    }

    /// Whatever starts here, inside a collection at the column `parent`.
    Node block(int parent, int depth) {
        if (depth > limits::kNesting / 2) return nullptr;
        if (is_sequence_item(rest_)) return sequence(depth);
        if (may_start_plain(rest_) && key_end(rest_) != npos) return mapping(depth);
        return parent >= 0 ? scalar(parent) : nullptr;
    }

    Node sequence(int depth) {
        const int own = column_;
        Node node = make(Kind::Sequence);
        while (column_ == own && is_sequence_item(rest_)) {
            skip(1);
            if (is_nothing(rest_)) advance();
            Node item = column_ > own ? block(own, depth + 1) : nullptr;
            if (!item || column_ > own) return nullptr;
            node->items.push_back(std::move(item));
        }
        return node;
    }

    Node mapping(int depth) {
        const int own = column_;
        Node node = make(Kind::Mapping);
        while (column_ == own) {
            const std::size_t colon = key_end(rest_);
            if (colon > kLongestKey || !may_start_plain(rest_)) return nullptr;
            Node key = make(Kind::Scalar, trim_right(rest_.substr(0, colon)));
            if (spells_null(key->text)) return nullptr;
            skip(colon + 1);
            Node value = is_nothing(rest_) ? value_below(own, depth) : scalar(own);
            if (!value || column_ > own) return nullptr;
            if (value->is_null()) value->span = key->span;
            node->pairs.push_back({std::move(key), std::move(value)});
        }
        return node;
    }

    Node value_below(int own, int depth) {
        advance();
        if (column_ > own || (column_ == own && is_sequence_item(rest_)))
            return block(own, depth + 1);
        return make(Kind::Null);
    }

    Node scalar(int parent) {
        if (rest_ == "|" || rest_ == "|-") return literal(parent);
        Node node = rest_[0] == '"' || rest_[0] == '\'' ? quoted() : plain();
        advance();
        return node;
    }

    Node plain() {
        if (!may_start_plain(rest_) || key_end(rest_) != npos) return nullptr;
        const std::string_view text = trim_right(rest_.substr(0, rest_.find(" #")));
        return make(spells_null(text) ? Kind::Null : Kind::Scalar, text);
    }

    Node quoted() {
        const std::size_t close = rest_.find(rest_[0], 1);
        if (close == npos) return nullptr;
        const std::string_view text = rest_.substr(1, close - 1);
        const std::string_view after = rest_.substr(close + 1);
        if (has_text(text, "\\") || after.starts_with('#') || !is_nothing(trim_left(after)))
            return nullptr;
        Node node = make(Kind::Scalar, text);
        node->quoted = true;
        return node;
    }

    Node literal(int parent) {
        Node node = make(Kind::Scalar);
        node->quoted = true;
        const std::size_t margin = peek_line().find_first_not_of(' ');
        if (margin == npos || static_cast<int>(margin) <= parent || !text_.text.ends_with('\n'))
            return nullptr;
        while (next_ < text_.text.size()) {
            const std::string_view line = peek_line();
            const std::size_t indent = line.find_first_not_of(' ');
            if (indent < margin) break;
            if (indent == npos && line.size() > margin) return nullptr;
            node->text.append(line.substr(std::min(margin, line.size()))) += '\n';
            pass_line(line);
        }
        node->text.resize(node->text.find_last_not_of('\n') + (rest_ == "|" ? 2 : 1));
        advance();
        return node;
    }

    static constexpr std::size_t kLongestKey = 1000;

    const MappedText& text_;
    const SourceFile& file_;
    std::size_t next_ = 0;
    std::size_t rows_ = 0;
    std::size_t nodes_ = 0;
    /// What is left of the current line, and where that starts; -1 after the last line.
    std::string_view rest_;
    int column_ = -1;
};

}  // namespace

YamlPtr parse_simple_yaml(const MappedText& text, const SourceFile& file) {
    bool has_controls = false;
    for (const unsigned char c : text.text) has_controls |= c < ' ' && c != '\n';
    if (has_controls || text.lines.empty() || (text.text[0] & 0x80) != 0) return nullptr;
    return SimpleYaml(text, file).read();
}

}  // namespace varsolve
