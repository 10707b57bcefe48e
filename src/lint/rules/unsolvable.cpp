#include "lint/registry.hpp"

namespace varsolve::rules::unsolvable {

extern const Rule rule{.name = "unsolvable",
                       .summary = "A job's build, host, run or test environment does not solve.",
                       .page = R"(
This needs `--resolve`, and is what `varsolve resolve` reports. The job will fail in CI. The finding
names only the requirements that the conflict needs, and marks the line that asks for each and the
line that pins it. A requirement that comes from a run export is marked at the package that exports it.

If it says that a migration waits for a package, that package's feedstock must be migrated first.
Otherwise change one of the marked lines, or skip the combination.)",
                       .check = check_channels};

}  // namespace varsolve::rules::unsolvable
