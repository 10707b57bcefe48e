#include "lint/rule.hpp"

namespace varsolve::rules::unordered_values {

extern const Rule rule{
    .name = "unordered-values",
    .summary = "A migrator's value cannot be compared with the one that is there.",
    .page = R"(
A migrator keeps the higher of two values. conda-smithy fails when the old one is no version, such
as `>=1.2`, and the migrator's is. Write a plain version, or give the migrator an `ordering`.)"};

}  // namespace varsolve::rules::unordered_values
