#pragma once

#include "lint/linter.hpp"

namespace varsolve {

struct LintResult {
    /// Errors first. Each has its feedstock and platforms.
    std::vector<Finding> findings;
    /// Exit::BadCall or Exit::Unsupported if the feedstock could not be judged; else Exit::Fine.
    Exit refusal = Exit::Fine;
};

/// Renders, runs every rule, and searches for each fault's repair. Safe to call from many threads.
LintResult lint(const Inputs& inputs, const LintOptions& options);

struct FixResult {
    /// What to write. It never touches the pinning.
    std::vector<FileChange> changes;
    /// The errors whose repairs were applied, in order.
    std::vector<Finding> repaired;
    /// Of the feedstock after the changes.
    LintResult remaining;
};

/// Applies the repairs of errors one after another, in memory, until none is left to apply.
FixResult fix_errors(const Inputs& inputs, const LintOptions& options, bool safe_only = false);

}  // namespace varsolve
