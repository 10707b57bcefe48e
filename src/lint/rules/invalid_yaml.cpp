#include "edit/layout_slips.hpp"
#include "lint/rule.hpp"

namespace varsolve::rules::invalid_yaml {

extern const Rule rule{.name = "invalid-yaml",
                       .summary = "A file is not valid YAML, so the rerender fails.",
                       .page = R"(
For example, a tab indents a line, or a quote is never closed. The file is read after its selectors
have taken lines out, so it can be broken on one platform alone. The cause is often on a line above
the one that is marked.

conda-smithy is stricter than most editors. Outside `meta.yaml` it takes a tab only in quotes, block
text and comments, and every file must be UTF-8, down to its comments.)",
                       .line_edits = undo_layout_near};

}  // namespace varsolve::rules::invalid_yaml
