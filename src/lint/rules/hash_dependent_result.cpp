#include "lint/rule.hpp"

namespace varsolve::rules::hash_dependent_result {

extern const Rule rule{
    .name = "hash-dependent-result",
    .severity = Severity::Warning,
    .summary = "conda-smithy's answer is left to chance, so two rerenders can differ.",
    .page = R"(
The result depends on Python's hash seed, as for a noarch recipe over `cp313` and `cp313t`, or a
`# [py<311]` in a recipe that does not require python. varsolve gives one fixed answer. The finding
names the key to pin, or the line to change.)"};

}  // namespace varsolve::rules::hash_dependent_result
