#pragma once

#include "syntax/template/value.hpp"

namespace varsolve {

/// Python's `pattern % values`.
std::string percent_format(std::string_view pattern, const Value& values);
/// Python's `pattern.format(...)`.
std::string brace_format(std::string_view pattern, const Arguments& arguments);

}  // namespace varsolve
