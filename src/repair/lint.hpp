#pragma once

#include <functional>

#include "feedstock/settings.hpp"
#include "smithy/matrix.hpp"
#include "solve/rule_set.hpp"

namespace varsolve {

struct LintOptions {
    RuleSet rules = RuleSet();
    /// Switches rules off and changes severities.
    Settings settings;
    /// Whether to search for repairs, which costs a render for each set of edits tried.
    bool repairs = true;
    /// Further findings on the feedstock as it stands, such as a channel's. May be absent.
    std::function<std::vector<Finding>(const Matrix&)> more;
};

struct LintResult {
    /// Errors first. Each has its feedstock and platforms.
    std::vector<Finding> findings;
    /// Exit::BadCall or Exit::Unsupported if the feedstock could not be judged; else Exit::Fine.
    Exit refusal = Exit::Fine;
};

/// Renders, finds each fault, and searches for its repair. Safe to call from many threads.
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
FixResult fix_errors(const Inputs& inputs, const LintOptions& options);

/// The faults of a render, its failures among them, with no settings applied and no repairs.
/// In a matrix from render_variants every key counts as used, and `rules` are not applied.
std::vector<Finding> diagnose(const Matrix& matrix, const RuleSet& rules);

}  // namespace varsolve
