#include "lint/finding_counts.hpp"

namespace varsolve {
namespace {

Strings platforms_or_whole(const Finding& finding) {
    return finding.platforms.empty() ? Strings{""} : finding.platforms;
}

}  // namespace

void FindingCounts::add(const Finding& finding) {
    for (const std::string& platform : platforms_or_whole(finding))
        severities_.emplace(std::pair(finding.identity(), platform), finding.severity);
}

std::ptrdiff_t FindingCounts::count(const std::string& identity, const std::string& platform,
                                    Severity least) const {
    const auto [first, last] = severities_.equal_range({identity, platform});
    return std::count_if(first, last, [&](const auto& each) { return each.second >= least; });
}

Strings FindingCounts::exceeds(const FindingCounts& other, const Finding& finding,
                               Severity least) const {
    const std::string identity = finding.identity();
    Strings platforms = platforms_or_whole(finding);
    std::erase_if(platforms, [&](const std::string& platform) {
        return count(identity, platform, least) <= other.count(identity, platform, least);
    });
    return platforms;
}

std::vector<Finding> new_findings(std::vector<Finding> findings,
                                  const std::vector<Finding>& known) {
    const FindingCounts now(findings);
    const FindingCounts before(known);
    std::vector<Finding> fresh;
    for (Finding& finding : findings) {
        Strings platforms = now.exceeds(before, finding, finding.severity);
        if (platforms.empty()) continue;
        if (!finding.platforms.empty()) finding.platforms = std::move(platforms);
        fresh.push_back(std::move(finding));
    }
    return fresh;
}

}  // namespace varsolve
