#pragma once

#include "syntax/template/expression.hpp"

namespace varsolve {

Value apply_filter(std::string_view name, const Value& subject, const Arguments& arguments,
                   Dialect dialect);
bool apply_test(std::string_view name, const Value& subject, const Arguments& arguments);

/// The text that `{{ value }}` writes.
std::string displayed(const Value& value, Dialect dialect);

}  // namespace varsolve
