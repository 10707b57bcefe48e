#include "edit/expression_slips.hpp"
#include "lint/rule.hpp"

namespace varsolve::rules::invalid_selector {

Edits line_edits(Span line) {
    const std::string_view selector = line.line > 0 ? selector_of(line) : "";
    const auto mended = mend_expression(selector, Dialect::Python);
    if (!mended) return {};
    const Span span = Span::of(*line.file, line.line, selector);
    return {Slip{span,
                 fmt::format("write [{}] at {}", mended->text, span.str()),
                 {{span, mended->text}},
                 mended->is_certain}
                .edit()};
}

extern const Rule rule{.name = "invalid-selector",
                       .summary = "A selector cannot be evaluated, so the rerender fails.",
                       .page = R"(
A selector is a Python expression, and `# [linux and]` is not. conda-build also takes any `[...]`
that ends a line for a selector. Complete the expression, or write the list with one item a line.)",
                       .line_edits = line_edits};

}  // namespace varsolve::rules::invalid_selector
