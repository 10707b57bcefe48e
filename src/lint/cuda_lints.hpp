#pragma once

#include "smithy/matrix.hpp"
#include "solve/rule_set.hpp"

namespace varsolve {

/// The CUDA lints that need no channel: the two below. Findings have their platforms and feedstock.
/// Platforms that failed to render are left out.
std::vector<Finding> cuda_findings(const Matrix& matrix, const RuleSet& rules);

/// `cuda-arch-unsupported`: an arch list names a target that the job's CUDA cannot compile for.
std::vector<Finding> arch_list_findings(const Matrix& matrix, const PlatformMatrix& platform,
                                        const RuleSet& rules);

/// `conflicting-pins`: two places pin a library such as NCCL for one job, and no version suits
/// both.
std::vector<Finding> conflicting_pin_findings(const Matrix& matrix, const PlatformMatrix& platform,
                                              const RuleSet& rules);

}  // namespace varsolve
