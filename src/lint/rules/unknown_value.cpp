#include "lint/rule.hpp"

namespace varsolve::rules::unknown_value {

extern const Rule rule{.name = "unknown-value",
                       .severity = Severity::Note,
                       .summary = "The recipe uses a value that only its build knows.",
                       .page = R"(
A git tag, the result of `setup.py`, a file that is not in the repository or a variable that is not
set. The matrix is the same whatever the value is, or varsolve would have stopped. A version, a build
string or a requirement that is made from it is shown with a `*`, and is not checked. Give a variable
its value with `--env NAME=VALUE`.

It is a warning when a file that is read with `from_recipe_dir=True` is not there.)"};

}  // namespace varsolve::rules::unknown_value
