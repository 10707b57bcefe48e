#include "edit/expression_slips.hpp"
#include "lint/rule.hpp"

namespace varsolve::rules::invalid_selector {

Edits edits(const RenderFailure& failure) {
    const int line = failure.finding.where.line;
    const std::string_view selector = line > 0 ? selector_of({&failure.file, line}) : "";
    const auto mended = mend_expression(selector, Dialect::Python);
    if (!mended) return {};
    const Span span = Span::of(failure.file, line, selector);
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
                       .edits = edits};

}  // namespace varsolve::rules::invalid_selector
