#include "edit/layout_slips.hpp"
#include "lint/rule.hpp"

namespace varsolve::rules::invalid_yaml {

extern const Rule rule{.name = "invalid-yaml",
                       .summary = "A file is not valid YAML, so the rerender fails.",
                       .page = R"(
For example, a tab indents a line, or a quote is never closed. The file is read after its selectors
have taken lines out, so it can be broken on one platform alone. The cause is often on a line above
the one that is marked.)",
                       .line_edits = undo_layout_near};

}  // namespace varsolve::rules::invalid_yaml
