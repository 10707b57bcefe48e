#pragma once

#include "compare/changes.hpp"
#include "feedstock/tree.hpp"
#include "smithy/matrix.hpp"

namespace varsolve {

/// What a rerender would do to a feedstock's .ci_support. It outlives the matrix.
struct Drift {
    /// The committed job files of the platforms that were rendered.
    std::vector<FilePtr> committed;
    /// From those files to the rendered jobs. Empty if the render failed.
    std::vector<JobChange> changes;
    /// The render's own findings, and a note for each finished migrator.
    std::vector<Finding> findings;
    /// The render's exit code if it failed; Exit::Failed if a job file would change.
    Exit exit = Exit::Fine;
};

/// The job files in .ci_support, of `inputs.platforms` if it names any.
std::vector<FilePtr> committed_job_files(const Inputs& inputs, const Tree& tree);

/// All of `check` for one feedstock, whose files `tree` holds. Throws Error for a job file that
/// cannot be read. Safe to call from many threads.
Drift find_drift(const Matrix& matrix, const Tree& tree);

/// An error for each change, for formats that hold only findings. It is at the change's line in the
/// job file, and its culprits are the causes.
std::vector<Finding> drift_findings(const Drift& drift);

}  // namespace varsolve
