#include "lint/rule.hpp"

namespace varsolve::rules::variant_read_too_early {

extern const Rule rule{
    .name = "variant-read-too-early",
    .severity = Severity::Warning,
    .summary = "recipe.yaml needs the value of a variant key before conda-smithy has any.",
    .page = R"(
conda-smithy first reads the whole recipe with no variant. A key can be copied there, but not split,
indexed or computed with, as in `${{ (sdk_release | split("."))[0] }}`. conda-smithy 3.57 fails on that,
so it is an error with `--emulate 3.57`. Later ones may.

Write `sdk_release | default("0") | split(".")`.)"};

}  // namespace varsolve::rules::variant_read_too_early
