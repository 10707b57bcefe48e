#pragma once

#include <functional>

#include "syntax/template/lexer.hpp"
#include "syntax/template/value.hpp"

namespace varsolve {

enum class Dialect {
    /// Selectors: the part of Python that conda-build allows.
    Python,
    /// meta.yaml: Jinja, where an undefined name is quietly empty.
    Jinja,
    /// recipe.yaml: rattler-build's Jinja, strict and with no methods.
    MiniJinja,
};

struct Expression {
    enum class Kind {
        Literal,      ///< `value`
        Name,         ///< `name`
        List,         ///< the items
        Tuple,        ///< the items
        Dict,         ///< key, value, key, value...
        Attribute,    ///< object.`name`
        Item,         ///< object, index
        Slice,        ///< object, start, stop, step
        Call,         ///< callee, arguments...
        Filter,       ///< subject | `name`, arguments...
        Test,         ///< subject is `name`, arguments...
        Keyword,      ///< the argument `name`=operand
        Not,          ///< operand
        Negate,       ///< operand
        And,          ///< left, right
        Or,           ///< left, right
        Binary,       ///< left `name` right
        Compare,      ///< left `name` right
        Conditional,  ///< condition, then, and perhaps else
    };

    Kind kind = Kind::Literal;
    std::string name;
    Value value;
    std::vector<Expression> operands;
    /// Levels below this one, which the parser bounds so that recursion is safe.
    int height = 0;
    /// Where a name or a literal is written in the text of the expression.
    std::size_t offset = 0;
    std::size_t length = 0;

    /// Calls `visitor` on this and on everything below it.
    void visit(const std::function<void(const Expression&)>& visitor) const;
};

/// Parses expressions from tokens, and lets the template parser read the words between them.
class ExpressionParser {
public:
    ExpressionParser(std::vector<Token> tokens, Dialect dialect)
        : tokens_(std::move(tokens)), dialect_(dialect) {}

    /// One expression, or several with commas as a tuple.
    Expression tuple(bool conditionals = true);
    Expression expression();
    /// Applies any `| filter` that follows.
    Expression filters(Expression subject);
    /// The same where the first has no `|`, as in `{% filter upper %}`.
    Expression bare_filters(Expression subject);

    /// Takes the next token if it is this word or symbol.
    bool accept(std::string_view text);
    void expect(std::string_view text);
    std::string name();
    bool at_end() const { return peek().kind == Token::Kind::End; }
    void expect_end();

private:
    using Kind = Expression::Kind;

    const Token& peek(std::size_t ahead = 0) const;
    bool next_is(std::string_view text, std::size_t ahead = 0) const;
    [[noreturn]] void unexpected() const;
    Expression logical(Kind kind);
    Expression negation();
    Expression comparison();
    std::optional<std::string> comparison_operator();
    Expression binary(std::size_t level);
    Expression unary();
    Expression postfix(Expression subject);
    Expression subscript(Expression subject);
    Expression test(Expression subject);
    Expression primary();
    Expression atom();
    Expression word();
    Expression items(Kind kind, std::string_view closer);
    Expression call(Kind kind, std::string name, Expression subject);

    std::vector<Token> tokens_;
    Dialect dialect_;
    std::size_t at_ = 0;
    int depth_ = 0;
};

/// Parses the whole of `text`. Throws EvalError.
Expression parse_expression(std::string_view text, Dialect dialect);

}  // namespace varsolve
