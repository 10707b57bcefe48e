#pragma once

#include "rerender/workflows.hpp"

namespace varsolve {

/// A setting that a script or the steps of a workflow were not written for.
struct StaleStep {
    std::string file;
    std::string setting;
    /// Whether the setting is on now, and the file has no trace of it; or the reverse.
    bool is_on = false;
};

/// Looks for the traces that the main settings leave in the files that conda-smithy has written. It
/// does not compare those files.
std::vector<StaleStep> stale_steps(const Inputs& inputs, const Tree& tree,
                                   const Workflows& workflows);

}  // namespace varsolve
