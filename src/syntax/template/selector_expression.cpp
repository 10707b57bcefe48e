#include "syntax/template/selector_expression.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "syntax/template/budget.hpp"
#include "syntax/template/evaluate.hpp"

namespace varsolve {
namespace {

/// What conda-build's sandbox refuses in this node, if anything.
std::string forbidden_part(const Expression& node) {
    using Kind = Expression::Kind;
    if (node.kind == Kind::Slice) return "a slice";
    if (node.kind == Kind::Keyword) return "a named argument";
    if (node.kind == Kind::Binary && !is_one_of(node.name, {"+", "-", "/", "%"}))
        return "`" + node.name + "`";
    if (node.kind == Kind::Attribute &&
        !is_one_of(node.name, {"endswith", "environ", "get", "getenv", "index", "items", "join",
                               "keys", "lower", "pathsep", "replace", "rsplit", "sep", "split",
                               "startswith", "strip", "upper", "values"})) {
        return "`." + node.name + "`";
    }
    if (node.kind == Kind::Call && node.operands[0].kind != Kind::Attribute &&
        !is_one_of(node.operands[0].name,
                   {"dict", "float", "int", "len", "list", "str", "tuple"})) {
        return "`" + node.operands[0].name + "()`";
    }
    return {};
}

Expression parse_selector(std::string_view text) {
    Expression parsed = parse_expression(text, Dialect::Python);
    parsed.visit([](const Expression& node) {
        const std::string part = forbidden_part(node);
        if (!part.empty()) throw syntax_error(part + " is not allowed in a selector");
    });
    return parsed;
}

/// Answers for unknown names without an exception, and remembers the first.
class UnknownNameWatch : public Names {
public:
    explicit UnknownNameWatch(const Names& names) : names_(names) {}

    std::optional<Value> find(std::string_view name) const override {
        if (auto value = names_.find(name)) return value;
        if (is_one_of(name, {"dict", "float", "int", "len", "list", "str", "tuple"}))
            return std::nullopt;
        if (unknown.empty()) unknown = name;
        return false;
    }

    mutable std::string unknown;

private:
    const Names& names_;
};

}  // namespace

Value SelectorExpression::value(const Names& names, int depth) const {
    check_depth(depth);
    if (!parsed_) parsed_ = parse_selector(text_);
    const UnknownNameWatch watch(names);
    try {
        Value result = evaluate(*parsed_, watch, Dialect::Python);
        if (watch.unknown.empty()) return result;
    } catch (const EvalError&) {
        if (watch.unknown.empty()) throw;
    }
    // conda-build writes False over the name wherever it occurs, inside other words too.
    auto& next = rewritten_[watch.unknown];
    if (!next) {
        const std::string text = replace_all(text_, watch.unknown, "False");
        Budget::spend_bytes(text.size());
        next = std::make_unique<SelectorExpression>(text, where_);
    }
    return next->value(names, depth + 1);
}

bool SelectorExpression::holds(const Names& names) const {
    const Budget budget;
    try {
        return value(names, 0).truthy();
    } catch (const EvalError& error) {
        throw located(
            error, where_, "invalid-selector", fmt::format("the selector [{}]", text_),
            "a selector is a Python expression, and any [...] that ends a line is read as one");
    }
}

}  // namespace varsolve
