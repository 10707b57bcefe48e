#pragma once

#include "syntax/template/expression.hpp"

namespace varsolve {

/// Whether the dialect knows the filter, which varsolve may still not support.
bool is_filter(std::string_view name, Dialect dialect);
Value apply_filter(std::string_view name, const Value& subject, const Arguments& arguments,
                   Dialect dialect);
bool apply_test(std::string_view name, const Value& subject, const Arguments& arguments);

/// The text that `{{ value }}` writes.
std::string displayed(const Value& value, Dialect dialect);

}  // namespace varsolve
