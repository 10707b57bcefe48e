#include "edit/proposals.hpp"
#include "lint/rule.hpp"

namespace varsolve::rules::migrator_missing_key {

Edits edits(const RenderFailure& failure) {
    return add_missing_keys(failure.matrix, failure.platform, failure.file, failure.key);
}

extern const Rule rule{
    .name = "migrator-missing-key",
    .summary = "A migrator changes a row, and leaves out a key that is zipped with it.",
    .page = R"(
conda-smithy fails. For example, `python314.yaml` has no `is_freethreading`, which another
migrator's `additional_zip_keys` has tied to `python`. Add the key, with a value for each row.)",
    .edits = edits};

}  // namespace varsolve::rules::migrator_missing_key
