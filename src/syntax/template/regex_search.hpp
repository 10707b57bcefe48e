#pragma once

#include "syntax/template/value.hpp"

namespace varsolve {

/// Python's re.search: None, or a match with group(), groups(), groupdict() and items. Throws
/// EvalError for a pattern that PCRE2 cannot read, and for a search past the limit.
Value regex_search(const std::string& pattern, const std::string& text);

}  // namespace varsolve
