#pragma once

#include "syntax/template/expression.hpp"

namespace varsolve {

/// The one evaluator, for selectors and both kinds of Jinja. Call it under a Budget.
/// Throws EvalError. In Jinja the result may be undefined.
Value evaluate(const Expression& expression, const Names& names, Dialect dialect);

/// The same, but it throws for an undefined result if the dialect forbids using one.
Value evaluate_defined(const Expression& expression, const Names& names, Dialect dialect);

Value apply_filter(std::string_view name, const Value& subject, const Arguments& arguments,
                   Dialect dialect);
bool apply_test(std::string_view name, const Value& subject, const Arguments& arguments);

/// The text that `{{ value }}` writes.
std::string displayed(const Value& value, Dialect dialect);

}  // namespace varsolve
