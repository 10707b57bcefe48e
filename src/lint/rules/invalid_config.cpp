#include "edit/layout_slips.hpp"
#include "lint/rule.hpp"

namespace varsolve::rules::invalid_config {

Edits edits(const RenderFailure& failure) { return undo_layout_near(failure.finding.where); }

extern const Rule rule{
    .name = "invalid-config",
    .summary = "A variant file has a shape or a value that conda-smithy fails on.",
    .page = R"(
For example, the file is not a mapping of lists, or `zip_keys` is not a list of lists. The finding
says what to write instead.)",
    .edits = edits};

}  // namespace varsolve::rules::invalid_config
