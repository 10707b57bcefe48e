
#include "syntax/template/budget.hpp"
#include "syntax/template/template.hpp"

namespace varsolve {
namespace {

class TemplateParser {
public:
    TemplateParser(std::string_view text, Dialect dialect, KnownTags* known)
        : rest_(text), counted_(text.data()), dialect_(dialect), known_(known) {}

    Statements parse() { return block({}); }
    /// The row of the tag that is being read.
    std::size_t row() const { return row_; }

private:
    using Kind = Statement::Kind;

    void advance_row() {
        row_ += std::count(counted_, rest_.data(), '\n');
        counted_ = rest_.data();
    }

    /// Where the next tag starts, or the text's size.
    std::size_t next_tag() const {
        for (std::size_t at = 0; (at = rest_.find('{', at)) != std::string_view::npos; ++at) {
            const std::string_view pair = rest_.substr(at, 2);
            if (pair.ends_with('%') || pair.ends_with('#')) return at;
            if (pair.size() < 2 || !pair.ends_with('{')) continue;
            if (dialect_ == Dialect::Jinja) return at;
            if (at > 0 && rest_[at - 1] == '$') return at - 1;
        }
        return rest_.size();
    }

    void add_text(Statements& body, std::size_t length, bool trimmed) {
        advance_row();
        const std::string_view text = rest_.substr(0, length);
        if (length > 0)
            body.push_back({Kind::Text, row_, std::string(trimmed ? trim_right(text) : text)});
        rest_.remove_prefix(length);
        advance_row();
    }

    /// Passes a two-character closer, with the sign that may stand before it.
    void close_tag() {
        const bool trims = rest_.starts_with('-');
        rest_.remove_prefix(trims || rest_.starts_with('+') ? 3 : 2);
        if (trims) rest_ = trim_left(rest_);
    }

    ExpressionParser read_tag(std::string_view closer) {
        ExpressionParser tag(read_tokens(rest_, closer), dialect_);
        close_tag();
        return tag;
    }

    /// Up to the end of the first closer, which may be one inside a string. Empty if none is kept.
    std::string_view tag_text(std::string_view closer) const {
        const std::size_t end = known_ != nullptr ? rest_.find(closer) : rest_.npos;
        return end == rest_.npos ? "" : rest_.substr(0, end + 2);
    }

    /// The length of such a text without its closer and that one's sign.
    static std::size_t inside(std::string_view text) {
        text.remove_suffix(2);
        return text.size() - (text.ends_with('-') || text.ends_with('+') ? 1 : 0);
    }

    bool add_known(Statements& body, std::string_view text) {
        if (text.empty()) return false;
        const auto found = known_->by_text.find(text);
        if (found == known_->by_text.end()) return false;
        body.push_back({.kind = found->second->kind, .row = row_, .shared = found->second});
        rest_.remove_prefix(inside(text));
        close_tag();
        return true;
    }

    void remember(Statement& statement, std::string_view text) {
        const auto shared = std::make_shared<const Statement>(std::move(statement));
        known_->by_text.emplace(text, shared);
        statement = {.kind = shared->kind, .row = shared->row, .shared = shared};
    }

    void skip_comment() {
        const std::size_t end = rest_.find("#}");
        if (end == std::string_view::npos) throw syntax_error("`#}` is missing");
        rest_.remove_prefix(end > 0 && rest_[end - 1] == '-' ? end - 1 : end);
        close_tag();
    }

    /// Statements up to a tag named in `enders`, which is left in `ender_` and `end_tag_`.
    Statements block(std::initializer_list<std::string_view> enders) {
        check_depth(++depth_);
        const std::size_t opened = row_;
        Statements body;
        if (depth_ == 1) body.reserve(2 * std::min<std::size_t>(rest_.size() / 64, 500));
        while (!rest_.empty()) {
            const std::size_t at = next_tag();
            const std::size_t opener = rest_.substr(at).starts_with('$') ? 3 : 2;
            const std::string_view sign = rest_.substr(std::min(at + opener, rest_.size()), 1);
            add_text(body, at, sign == "-");
            if (rest_.empty()) break;
            const char kind = rest_[opener - 1];
            rest_.remove_prefix(opener + (sign == "-" || sign == "+" ? 1 : 0));
            if (kind == '#') {
                skip_comment();
                continue;
            }
            const std::string_view closer = kind == '{' ? "}}" : "%}";
            const std::string_view text = tag_text(closer);
            if (add_known(body, text)) continue;
            ExpressionParser tag(read_tokens(rest_, closer), dialect_);
            const bool ends_there = !text.empty() && rest_.data() == text.data() + inside(text);
            close_tag();
            const std::string word = kind == '{' ? "print" : tag.name();
            if (is_one_of(word, enders)) {
                ender_ = word;
                end_tag_.emplace(std::move(tag));
                --depth_;
                return body;
            }
            statement(body, word, tag);
            if (ends_there && is_one_of(word, {"print", "set"}) &&
                body.back().kind != Kind::SetBlock)
                remember(body.back(), text);
        }
        if (enders.size() == 0) return body;
        row_ = opened;
        throw syntax_error(fmt::format("{{% {} %}} is missing", *enders.begin()));
    }

    void statement(Statements& body, const std::string& word, ExpressionParser& tag) {
        if (word == "raw") return raw(body);
        Statement result{Kind::Output, row_};
        if (word == "print") {
            result.expressions.push_back(tag.tuple());
            tag.expect_end();
        } else if (word == "if") {
            condition(result, tag);
        } else if (word == "for") {
            loop(result, tag);
        } else if (word == "set") {
            assignment(result, tag);
        } else if (word == "with") {
            with(result, tag);
        } else if (word == "filter") {
            // The block's text goes by way of a variable that no template can name.
            const Expression text{Expression::Kind::Name, "the filtered block"};
            Statement filtered{Kind::SetBlock, row_, "", {text.name}, {tag.bare_filters(text)}};
            tag.expect_end();
            filtered.body = block({"endfilter"});
            body.push_back(std::move(filtered));
            result.expressions.push_back(text);
        } else if (word == "macro") {
            macro(result, tag);
        } else if (is_one_of(word, {"include", "import", "from", "extends", "block", "call",
                                    "autoescape"})) {
            throw not_supported(fmt::format("the Jinja tag `{}`", word));
        } else {
            throw syntax_error(fmt::format("the tag `{}` does not belong here", word));
        }
        body.push_back(std::move(result));
    }

    static void end_header(ExpressionParser& tag) {
        tag.accept(":");
        tag.expect_end();
    }

    void condition(Statement& result, ExpressionParser& tag) {
        result.kind = Kind::If;
        result.expressions.push_back(tag.tuple(false));
        end_header(tag);
        result.body = block({"endif", "elif", "else"});
        if (ender_ == "else") {
            end_header(*end_tag_);
            result.otherwise = block({"endif"});
        } else if (ender_ == "elif") {
            ExpressionParser next = std::move(*end_tag_);
            check_depth(++depth_);
            statement(result.otherwise, "if", next);
            --depth_;
        }
    }

    static Strings targets(ExpressionParser& tag) {
        const bool parenthesised = tag.accept("(");
        Strings names{tag.name()};
        while (tag.accept(",")) names.push_back(tag.name());
        if (parenthesised) tag.expect(")");
        return names;
    }

    void loop(Statement& result, ExpressionParser& tag) {
        result.kind = Kind::For;
        result.names = targets(tag);
        tag.expect("in");
        result.expressions.push_back(tag.tuple(false));
        if (tag.accept("if")) result.expressions.push_back(tag.expression());
        if (tag.accept("recursive")) throw not_supported("a recursive loop");
        end_header(tag);
        result.body = block({"endfor", "else"});
        if (ender_ == "else") result.otherwise = block({"endfor"});
    }

    void assignment(Statement& result, ExpressionParser& tag) {
        result.kind = Kind::Set;
        result.names = targets(tag);
        if (tag.accept(".")) {
            result.kind = Kind::SetAttribute;
            result.names.push_back(tag.name());
        }
        if (tag.accept("=")) {
            result.expressions.push_back(tag.tuple());
            tag.expect_end();
            return;
        }
        result.kind = Kind::SetBlock;
        result.expressions.push_back(tag.filters({Expression::Kind::Name, result.names[0]}));
        tag.expect_end();
        result.body = block({"endset"});
    }

    void with(Statement& result, ExpressionParser& tag) {
        result.kind = Kind::With;
        while (!tag.at_end()) {
            result.names.push_back(tag.name());
            tag.expect("=");
            result.expressions.push_back(tag.expression());
            tag.accept(",");
        }
        result.body = block({"endwith"});
    }

    void macro(Statement& result, ExpressionParser& tag) {
        result.kind = Kind::Macro;
        result.text = tag.name();
        tag.expect("(");
        while (!tag.accept(")")) {
            result.names.push_back(tag.name());
            if (!result.expressions.empty()) tag.expect("=");
            if (!result.expressions.empty() || tag.accept("="))
                result.expressions.push_back(tag.expression());
            tag.accept(",");
        }
        end_header(tag);
        result.body = block({"endmacro"});
    }

    void raw(Statements& body) {
        for (std::size_t at = 0; (at = rest_.find("{%", at)) != std::string_view::npos; at += 2) {
            const bool trims = rest_.substr(at + 2).starts_with('-');
            if (!trim_left(rest_.substr(at + (trims ? 3 : 2))).starts_with("endraw")) continue;
            add_text(body, at, trims);
            rest_.remove_prefix(trims ? 3 : 2);
            read_tag("%}");
            return;
        }
        throw syntax_error("{% endraw %} is missing");
    }

    std::string_view rest_;
    const char* counted_;
    Dialect dialect_;
    KnownTags* known_;
    std::size_t row_ = 0;
    int depth_ = 0;
    std::string ender_;
    std::optional<ExpressionParser> end_tag_;
};

void visit_statements(const Statements& body,
                      const std::function<void(const Expression&)>& visitor) {
    for (const Statement& statement : body) {
        for (const Expression& expression :
             (statement.shared ? *statement.shared : statement).expressions)
            expression.visit(visitor);
        visit_statements(statement.body, visitor);
        visit_statements(statement.otherwise, visitor);
    }
}

}  // namespace

void Template::visit(const std::function<void(const Expression&)>& visitor) const {
    visit_statements(body, visitor);
}

int Template::line_at(std::size_t row) const {
    return lines.empty() ? 1 : lines[std::min(row, lines.size() - 1)];
}

Template parse_template(MappedText source, Dialect dialect, KnownTags* known) {
    const Budget budget;
    Template parsed{.dialect = dialect, .lines = std::move(source.lines)};
    if (source.text.ends_with('\n')) source.text.pop_back();
    TemplateParser parser(source.text, dialect, known);
    try {
        parsed.body = parser.parse();
    } catch (EvalError& error) {
        error.line = parsed.line_at(parser.row());
        throw;
    }
    return parsed;
}

}  // namespace varsolve
