#include "lint/made_packages.hpp"
#include "lint/skips.hpp"

namespace varsolve::rules::empty_job {

void check(Linter& linter) {
    for (const JobPackages& job : linter.shared<MadePackages>().jobs) {
        if (job.failure || !job.packages.empty()) continue;
        Label where{Span{linter.inputs.recipe.get()}};
        std::string message = "a job builds nothing";
        if (!job.skips.empty() && job.skips[0].file != nullptr) {
            where = {skip_condition(job.skips[0]), "true with the job's own file"};
            message += fmt::format(": the skip `{}` holds there", where.text());
        }
        Fault& fault = report_in(linter, job, where.text(), where, std::move(message));
        fault.notes = {"the first such job is " + job.job->name};
    }
}

extern const Rule rule{.name = "empty-job",
                       .severity = Severity::Warning,
                       .summary = "A job starts, skips every package, and is green.",
                       .page = R"(
A rerender and a job can read one skip differently. For example, a rerender takes every build for a
native one, so `skip: true  # [build_platform != target_platform]` keeps the job that then skips
itself. In `recipe.yaml`, a platform whose outputs are all skipped one by one still gets a job.

Skip by the platform's name at the top level, or take the platform out of `conda-forge.yml`.)",
                       .check = check};

}  // namespace varsolve::rules::empty_job
