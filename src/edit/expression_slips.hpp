#pragma once

#include "syntax/template/expression.hpp"

namespace varsolve {

/// Nothing if the text is no expression of the dialect.
std::optional<Expression> try_expression(std::string_view text, Dialect dialect);

/// A selector or a condition as its author meant it.
struct MendedExpression {
    std::string text;
    /// False where a missing parenthesis or quote could have stood elsewhere.
    bool is_certain = true;
};

/// Puts Python's operators for those of C and the shell (`&&`, `||`, `!`, `=`), straightens quotes
/// and closes what is left open. Nothing if that changes nothing, or gives no expression.
std::optional<MendedExpression> mend_expression(std::string_view text, Dialect dialect);

}  // namespace varsolve
