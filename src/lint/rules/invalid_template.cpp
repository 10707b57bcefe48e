#include "lint/rule.hpp"

namespace varsolve::rules::invalid_template {

extern const Rule rule{
    .name = "invalid-template", .summary = "The recipe's Jinja cannot be evaluated.", .page = R"(
For example, an `{% if %}` has no `{% endif %}`, or `recipe.yaml` uses a name that nothing defines.
It is a warning where conda-smithy passes over the error and goes on with the recipe as it first
read it, without the variants. Correct the line.)"};

}  // namespace varsolve::rules::invalid_template
