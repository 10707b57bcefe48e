#include "edit/layout_slips.hpp"
#include "lint/rule.hpp"

namespace varsolve::rules::invalid_recipe {

extern const Rule rule{.name = "invalid-recipe",
                       .summary = "The build tool refuses the recipe, so the rerender fails.",
                       .page = R"(
For example, the package has no name, or a requirement has a space after its `>=`. The finding says
what to write instead.)",
                       .line_edits = undo_layout_near};

}  // namespace varsolve::rules::invalid_recipe
