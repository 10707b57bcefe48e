#include "lint/cuda_lints.hpp"

namespace varsolve {

std::vector<Finding> cuda_findings(const Matrix& matrix, const RuleSet& rules) {
    std::vector<Finding> findings;
    for (const auto lint : {arch_list_findings, conflicting_pin_findings}) {
        for (const PlatformMatrix& platform : matrix.platforms) {
            if (platform.failure || platform.jobs.empty()) continue;
            for (Finding& finding : lint(matrix, platform, rules)) {
                finding.feedstock = matrix.inputs.root;
                finding.platforms = {platform.platform.str()};
                merge_finding(findings, std::move(finding));
            }
        }
    }
    return findings;
}

}  // namespace varsolve
