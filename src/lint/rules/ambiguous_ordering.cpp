#include "lint/rule.hpp"

namespace varsolve::rules::ambiguous_ordering {

extern const Rule rule{
    .name = "ambiguous-ordering",
    .summary = "An ordering has fewer distinct values than there are rows to fill.",
    .page = R"(
An `ordering` pools the old and the new values, each once, and keeps the last of them. With
`cdt_name` at cos6, cos7 and cos7, it has two values for three rows, and conda-smithy fails.

Use `operation: key_add` with a `primary_key`, which moves whole rows.)"};

}  // namespace varsolve::rules::ambiguous_ordering
