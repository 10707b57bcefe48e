#include "edit/layout_slips.hpp"
#include "lint/rule.hpp"

namespace varsolve::rules::invalid_yaml {

Edits edits(const RenderFailure& failure) { return undo_layout_near(failure.finding.where); }

extern const Rule rule{.name = "invalid-yaml",
                       .summary = "A file is not valid YAML, so the rerender fails.",
                       .page = R"(
For example, a tab indents a line, or a quote is never closed. The file is read after its selectors
have taken lines out, so it can be broken on one platform alone. The cause is often on a line above
the one that is marked.)",
                       .edits = edits};

}  // namespace varsolve::rules::invalid_yaml
