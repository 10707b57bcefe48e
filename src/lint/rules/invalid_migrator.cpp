#include "edit/layout_slips.hpp"
#include "lint/rule.hpp"

namespace varsolve::rules::invalid_migrator {

Edits edits(const RenderFailure& failure) { return undo_layout_near(failure.finding.where); }

extern const Rule rule{.name = "invalid-migrator",
                       .summary = "A migrator's own settings make conda-smithy fail.",
                       .page = R"(
For example, `operation: key_add` has no `primary_key`, or `migrator_ts` is not a number. The
finding says what to write instead.)",
                       .edits = edits};

}  // namespace varsolve::rules::invalid_migrator
