#pragma once

#include "feedstock/settings.hpp"
#include "lint/fault.hpp"

namespace varsolve {

/// The feedstock after some edits, rendered and linted.
struct Trial {
    /// Applies the settings to every fault but those on which conda-smithy fails.
    Trial(const Inputs& inputs, const RuleSet& rules, const Settings& settings, RowProbes& probed);

    const Matrix matrix;
    Examination examination;

    const std::vector<Fault>& faults() const { return examination.faults; }
};

/// Edits that apply one after another, and where they lead.
struct Attempt {
    std::vector<Edit> edits;
    /// From the feedstock as it stands to `trial`.
    std::vector<FileChange> changes;
    const Trial* trial = nullptr;
    /// The keys that may change.
    Strings keys;
};

}  // namespace varsolve
