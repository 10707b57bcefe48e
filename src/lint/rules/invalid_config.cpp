#include "edit/layout_slips.hpp"
#include "lint/rule.hpp"

namespace varsolve::rules::invalid_config {

extern const Rule rule{
    .name = "invalid-config",
    .summary = "A variant file has a shape or a value that conda-smithy fails on.",
    .page = R"(
For example, the file is not a mapping of lists, or `zip_keys` is not a list of lists. The finding
says what to write instead.)",
    .line_edits = undo_layout_near};

}  // namespace varsolve::rules::invalid_config
