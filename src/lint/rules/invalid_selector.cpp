#include "lint/rule.hpp"

namespace varsolve::rules::invalid_selector {

extern const Rule rule{.name = "invalid-selector",
                       .summary = "A selector cannot be evaluated, so the rerender fails.",
                       .page = R"(
A selector is a Python expression, and `# [linux and]` is not. conda-build also takes any `[...]`
that ends a line for a selector. Complete the expression, or write the list with one item a line.)"};

}  // namespace varsolve::rules::invalid_selector
