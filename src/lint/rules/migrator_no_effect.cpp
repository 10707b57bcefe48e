#include "lint/migrators.hpp"

namespace varsolve::rules::migrator_no_effect {

void check_step(const MigratorStep& step) { report_beaten_values(step, false); }

extern const Rule rule{.name = "migrator-no-effect",
                       .severity = Severity::Warning,
                       .summary = "The pinning's value is higher than the migrator's, and wins.",
                       .page = R"(
For example, a migrator sets `hdf5` to 1.10, and the pinning has 1.12. It is a note when the
migrator's other rows do arrive, since that is how the pinning retires old ones.

Delete the migrator, or give it an `ordering` that ranks its value last.)",
                       .check_step = check_step};

}  // namespace varsolve::rules::migrator_no_effect
