#include "syntax/template/expression.hpp"

#include <cstdlib>

#include "syntax/template/budget.hpp"

namespace varsolve {
namespace {

void add_operand(Expression& parent, Expression operand) {
    parent.height = std::max(parent.height, operand.height + 1);
    check_depth(parent.height);
    parent.operands.push_back(std::move(operand));
}

template <class... Operands>
Expression make_expression(Expression::Kind kind, std::string name, Operands... operands) {
    Expression parent{kind, std::move(name)};
    parent.operands.reserve(sizeof...(operands));
    (add_operand(parent, std::move(operands)), ...);
    return parent;
}

Expression literal(Value value) { return {.value = std::move(value)}; }

class DepthGuard {
public:
    explicit DepthGuard(int& depth) : depth_(depth) { check_depth(++depth_); }
    DepthGuard(const DepthGuard&) = delete;
    ~DepthGuard() { --depth_; }

private:
    int& depth_;
};

}  // namespace

void Expression::visit(const std::function<void(const Expression&)>& visitor) const {
    visitor(*this);
    for (const Expression& operand : operands) operand.visit(visitor);
}

const Token& ExpressionParser::peek(std::size_t ahead) const {
    return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
}

bool ExpressionParser::next_is(std::string_view text, std::size_t ahead) const {
    return peek(ahead).kind != Token::Kind::String && peek(ahead).text == text;
}

bool ExpressionParser::accept(std::string_view text) {
    if (!next_is(text)) return false;
    ++at_;
    return true;
}

void ExpressionParser::unexpected() const {
    if (at_end()) throw syntax_error("the expression ends too early");
    throw syntax_error(fmt::format("unexpected `{}`", peek().text));
}

void ExpressionParser::expect(std::string_view text) {
    if (!accept(text)) unexpected();
}

void ExpressionParser::expect_end() {
    if (!at_end()) unexpected();
}

std::string ExpressionParser::name() {
    if (peek().kind != Token::Kind::Name) unexpected();
    return tokens_[at_++].text;
}

Expression ExpressionParser::tuple(bool conditionals) {
    const auto item = [&] { return conditionals ? expression() : logical(Kind::Or); };
    Expression first = item();
    if (!next_is(",")) return first;
    Expression all = make_expression(Kind::Tuple, "", std::move(first));
    while (accept(",") && !next_is(")") && !at_end()) add_operand(all, item());
    return all;
}

Expression ExpressionParser::expression() {
    const DepthGuard guard(depth_);
    // Most are one name or one string, which need not pass through every level of precedence.
    if (peek().kind != Token::Kind::Symbol && !at_end() && !next_is("not") &&
        (peek(1).kind == Token::Kind::End || next_is(",", 1) || next_is(")", 1)))
        return primary();
    Expression result = logical(Kind::Or);
    while (accept("if")) {
        result = make_expression(Kind::Conditional, "", logical(Kind::Or), std::move(result));
        if (accept("else")) {
            add_operand(result, expression());
        } else if (dialect_ == Dialect::Python) {
            unexpected();
        }
    }
    return result;
}

Expression ExpressionParser::logical(Kind kind) {
    const auto operand = [&] { return kind == Kind::Or ? logical(Kind::And) : negation(); };
    Expression left = operand();
    while (accept(kind == Kind::Or ? "or" : "and")) {
        left = make_expression(kind, "", std::move(left), operand());
    }
    return left;
}

Expression ExpressionParser::negation() {
    if (!accept("not")) return comparison();
    const DepthGuard guard(depth_);
    return make_expression(Kind::Not, "", negation());
}

std::optional<std::string> ExpressionParser::comparison_operator() {
    if (peek().kind == Token::Kind::String) return std::nullopt;
    if (is_one_of(peek().text, {"==", "!=", "<", "<=", ">", ">=", "in"}))
        return tokens_[at_++].text;
    if (next_is("not") && next_is("in", 1)) {
        at_ += 2;
        return "not in";
    }
    if (dialect_ == Dialect::Python && accept("is")) return accept("not") ? "is not" : "is";
    return std::nullopt;
}

/// `a < b < c` becomes `a < b and b < c`.
Expression ExpressionParser::comparison() {
    Expression result = binary(0);
    std::optional<Expression> middle;
    while (auto op = comparison_operator()) {
        Expression right = binary(0);
        if (middle) {
            middle->visit([](const Expression&) { Budget::spend_steps(1); });
            Expression link = make_expression(Kind::Compare, *op, std::move(*middle), right);
            result = make_expression(Kind::And, "", std::move(result), std::move(link));
        } else {
            result = make_expression(Kind::Compare, *op, std::move(result), right);
        }
        middle = std::move(right);
    }
    return result;
}

Expression ExpressionParser::binary(std::size_t level) {
    static const std::vector<std::vector<std::string_view>> levels{
        {"+", "-"}, {"~"}, {"*", "/", "//", "%"}, {"**"}};
    if (level == levels.size()) return filters(unary());
    Expression left = binary(level + 1);
    while (peek().kind == Token::Kind::Symbol && contains(levels[level], peek().text)) {
        std::string op = tokens_[at_++].text;
        left = make_expression(Kind::Binary, std::move(op), std::move(left), binary(level + 1));
    }
    return left;
}

Expression ExpressionParser::unary() {
    if (!next_is("-") && !next_is("+")) return postfix(primary());
    const DepthGuard guard(depth_);
    const bool minus = tokens_[at_++].text == "-";
    return minus ? make_expression(Kind::Negate, "", unary()) : unary();
}

Expression ExpressionParser::filters(Expression subject) {
    while (dialect_ != Dialect::Python) {
        if (accept("|")) {
            subject = call(Kind::Filter, name(), std::move(subject));
        } else if (accept("is")) {
            subject = test(std::move(subject));
        } else {
            break;
        }
    }
    return subject;
}

Expression ExpressionParser::bare_filters(Expression subject) {
    return filters(call(Kind::Filter, name(), std::move(subject)));
}

Expression ExpressionParser::test(Expression subject) {
    const bool negated = accept("not");
    Expression result = call(Kind::Test, name(), std::move(subject));
    const bool has_bare_argument =
        peek().kind == Token::Kind::Symbol
            ? next_is("[") || next_is("{")
            : !at_end() && !next_is("else") && !next_is("or") && !next_is("and") && !next_is("if");
    if (result.operands.size() == 1 && has_bare_argument) add_operand(result, postfix(primary()));
    return negated ? make_expression(Kind::Not, "", std::move(result)) : result;
}

Expression ExpressionParser::postfix(Expression subject) {
    while (true) {
        if (accept(".")) {
            subject = peek().kind == Token::Kind::Integer
                          ? make_expression(Kind::Item, "", std::move(subject), primary())
                          : make_expression(Kind::Attribute, name(), std::move(subject));
        } else if (accept("[")) {
            subject = subscript(std::move(subject));
        } else if (next_is("(")) {
            subject = call(Kind::Call, "", std::move(subject));
        } else {
            return subject;
        }
    }
}

Expression ExpressionParser::subscript(Expression subject) {
    if (next_is("]")) unexpected();
    const auto bound = [&] { return next_is(":") || next_is("]") ? literal({}) : expression(); };
    Expression result = make_expression(Kind::Item, "", std::move(subject), bound());
    if (accept(":")) {
        result.kind = Kind::Slice;
        add_operand(result, bound());
        add_operand(result, accept(":") ? bound() : literal({}));
    }
    expect("]");
    return result;
}

Expression ExpressionParser::call(Kind kind, std::string name, Expression subject) {
    Expression result = make_expression(kind, std::move(name), std::move(subject));
    if (!accept("(")) return result;
    while (!accept(")")) {
        if (next_is("*") || next_is("**")) throw not_supported("unpacked arguments");
        if (next_is("=", 1)) {
            std::string keyword = this->name();
            expect("=");
            add_operand(result, make_expression(Kind::Keyword, std::move(keyword), expression()));
        } else {
            add_operand(result, expression());
        }
        if (!next_is(")")) expect(",");
    }
    return result;
}

Expression ExpressionParser::items(Kind kind, std::string_view closer) {
    Expression result{kind};
    while (!accept(closer)) {
        add_operand(result, expression());
        if (kind == Kind::Dict) {
            expect(":");
            add_operand(result, expression());
        }
        if (!next_is(closer)) expect(",");
    }
    return result;
}

Expression ExpressionParser::word() {
    const bool python = dialect_ == Dialect::Python;
    if (python && is_one_of(peek().text, {"and", "or", "not", "in", "is", "if", "else", "for"})) {
        unexpected();
    }
    std::string text = name();
    if (text == "True" || (!python && text == "true")) return literal(true);
    if (text == "False" || (!python && text == "false")) return literal(false);
    if (text == "None" || (!python && text == "none")) return literal({});
    return {Kind::Name, std::move(text)};
}

Expression ExpressionParser::primary() {
    const Token& first = peek();
    Expression result = atom();
    if (first.kind == Token::Kind::Symbol) return result;
    result.offset = first.offset;
    result.length = tokens_[at_ - 1].offset + tokens_[at_ - 1].length - first.offset;
    return result;
}

Expression ExpressionParser::atom() {
    switch (peek().kind) {
        case Token::Kind::Name:
            return word();
        case Token::Kind::Float:
            return literal(std::strtod(tokens_[at_++].text.c_str(), nullptr));
        case Token::Kind::Integer:
            if (const auto number = parse_integer(tokens_[at_++].text)) return literal(*number);
            throw not_supported("an integer of more than 63 bits");
        case Token::Kind::String: {
            std::string text;
            while (peek().kind == Token::Kind::String) text += tokens_[at_++].text;
            return literal(std::move(text));
        }
        default:
            break;
    }
    if (accept("[")) return items(Kind::List, "]");
    if (accept("{")) return items(Kind::Dict, "}");
    expect("(");
    if (accept(")")) return {Kind::Tuple};
    Expression inner = tuple();
    expect(")");
    return inner;
}

Expression parse_expression(std::string_view text, Dialect dialect) {
    const Budget budget;
    ExpressionParser parser(read_tokens(text), dialect);
    Expression expression = parser.tuple();
    parser.expect_end();
    return expression;
}

}  // namespace varsolve
