#pragma once

#include "compare/changes.hpp"
#include "repair/lint.hpp"

namespace varsolve {

/// What some edits would do to a feedstock's jobs.
struct Trial {
    /// `before` is the feedstock's render as it stands.
    Trial(const Matrix& before, std::vector<FileChange> made, const LintOptions& options);

    std::vector<FileChange> edits;
    Matrix after;
    /// Empty if the feedstock does not render with the edits.
    std::vector<JobChange> changes;
    /// The errors and warnings that it has only with the edits. Where it does not render with them,
    /// also the reason.
    std::vector<Finding> findings;

    bool has_effect() const { return !changes.empty() || !findings.empty(); }
};

}  // namespace varsolve
