#include "lint/made_packages.hpp"

namespace varsolve::rules::job_fails {

void check(Linter& linter) {
    for (Finding& failure : failures_of(linter.matrix, linter.shared<MadePackages>().jobs)) {
        Fault& fault = linter.report(std::move(failure));
        if (fault.rule == "job-fails") continue;
        // The rerender itself was evaluated, so this is no verdict on the recipe.
        fault.rule = "job-fails";
        fault.severity = Severity::Warning;
        fault.message = "the packages of a job were not checked: " + fault.message;
    }
}

extern const Rule rule{
    .name = "job-fails",
    .summary = "The rerender succeeds, and the recipe fails with a job's own file.",
    .page = R"(
CI gives the build tool one job file, and neither the pinning nor the migrators. It also knows where the
job runs, while a rerender takes every build for a native one. For example, a misspelled name under
`if: build_platform != target_platform` fails only in the cross builds. Correct the line, or name the
key that it needs under `variant: use_keys`.

It is a warning when varsolve cannot evaluate the recipe for a job, and so has not checked it.)",
    .check = check};

}  // namespace varsolve::rules::job_fails
