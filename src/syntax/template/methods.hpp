#pragma once

#include "syntax/template/value.hpp"

namespace varsolve {

/// Calls one of Python's methods of str, list or dict. Nothing if the type has no such method.
std::optional<Value> call_method(const Value& self, std::string_view name,
                                 const Arguments& arguments);

/// Python's built-in function of this name, for those that selectors and Jinja offer.
std::optional<Value> builtin_function(std::string_view name);

}  // namespace varsolve
