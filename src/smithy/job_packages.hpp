#pragma once

#include "smithy/matrix.hpp"
#include "smithy/packages/package.hpp"

namespace varsolve {

/// What one job makes when CI gives the recipe its job file. It points into the Matrix.
struct JobPackages {
    const PlatformMatrix* platform = nullptr;
    const Job* job = nullptr;
    /// Where it runs.
    Platform builder;
    /// In the recipe's order, for each of the job's variants in turn.
    OutputPackages packages;
    /// The skips that took a package or a variant away.
    std::vector<Span> skips;
    /// Why the recipe cannot be read with this job file.
    std::optional<Error> failure;
};

/// Reads the recipe again for each job of the platforms that have rendered, or for `only`. The
/// build tool then has the job file and the recipe's own config, but no pinning and no migrator.
std::vector<JobPackages> render_packages(const Matrix& matrix, const Job* only = nullptr);

/// The same with each package's BuildPlan, for jobs of the matrix's platforms that need not be its
/// own.
std::vector<JobPackages> plan_packages(const Matrix& matrix, const std::vector<const Job*>& jobs);

/// How the message of a job's failure starts.
inline constexpr std::string_view kRecipeFails = "the recipe fails with a job's own file: ";

/// Each failure once, with its platforms and the first job that has it.
std::vector<Finding> failures_of(const Matrix& matrix, const std::vector<JobPackages>& jobs);
/// The highest exit code of any failure.
Exit exit_of(const std::vector<JobPackages>& jobs);

}  // namespace varsolve
