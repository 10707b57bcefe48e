#pragma once

#include "lint/rule.hpp"
#include "smithy/job_packages.hpp"

namespace varsolve {

/// What every job makes. Ask with Linter::shared.
struct MadePackages {
    explicit MadePackages(const Linter& linter) : jobs(render_packages(linter.matrix)) {}

    /// Calls `visitor(job, package)` for each package.
    template <class Visitor>
    void visit(Visitor visitor) const {
        for (const JobPackages& job : jobs) {
            for (const OutputPackage& package : job.packages) visitor(job, package);
        }
    }

    std::vector<JobPackages> jobs;
};

/// Linter::report, on the job's platform. Jobs that give the same words share one finding.
inline Fault& report_in(Linter& linter, const JobPackages& job, std::string_view subject,
                        const Label& where, std::string message) {
    Fault& fault = linter.report(subject, where, std::move(message));
    fault.platforms = {job.job->platform.str()};
    return fault;
}

}  // namespace varsolve
