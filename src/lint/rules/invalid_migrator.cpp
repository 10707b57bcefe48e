#include "edit/layout_slips.hpp"
#include "lint/rule.hpp"

namespace varsolve::rules::invalid_migrator {

extern const Rule rule{.name = "invalid-migrator",
                       .summary = "A migrator's own settings make conda-smithy fail.",
                       .page = R"(
For example, `operation: key_add` has no `primary_key`, or `migrator_ts` is not a number. The
finding says what to write instead.)",
                       .line_edits = undo_layout_near};

}  // namespace varsolve::rules::invalid_migrator
