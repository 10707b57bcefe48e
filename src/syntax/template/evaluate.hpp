#pragma once

#include "syntax/template/expression.hpp"

namespace varsolve {

/// The one evaluator, for selectors and both kinds of Jinja. Call it under a Budget.
/// Throws EvalError. In Jinja the result may be undefined.
Value evaluate(const Expression& expression, const Names& names, Dialect dialect);

/// Returns `value`, or throws if it is undefined and the dialect forbids using it.
const Value& require_defined(const Value& value, Dialect dialect);

}  // namespace varsolve
