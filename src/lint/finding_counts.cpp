#include "lint/finding_counts.hpp"

namespace varsolve {
namespace {

Strings platforms_or_whole(const Finding& finding) {
    return finding.platforms.empty() ? Strings{""} : finding.platforms;
}

Strings faults_in(const Finding& finding) {
    Strings faults{finding.identity()};
    for (const std::string& part : finding.parts) faults.push_back(faults[0] + "\n" + part);
    return faults;
}

}  // namespace

void FindingCounts::add(const Finding& finding) {
    for (const std::string& fault : faults_in(finding)) {
        for (const std::string& platform : platforms_or_whole(finding)) {
            for (const Severity least : {Severity::Note, Severity::Warning, Severity::Error})
                counts_[{fault, platform, least}] += finding.severity >= least ? 1 : 0;
        }
    }
}

int FindingCounts::count(const std::string& fault, const std::string& platform,
                         Severity least) const {
    const auto found = counts_.find({fault, platform, least});
    return found != counts_.end() ? found->second : 0;
}

Strings FindingCounts::new_on(const Finding& finding, const FindingCounts& before) const {
    Strings platforms = platforms_or_whole(finding);
    std::erase_if(platforms, [&](const std::string& name) {
        return std::ranges::all_of(faults_in(finding), [&](const std::string& fault) {
            return count(fault, name, finding.severity) <=
                   before.count(fault, name, finding.severity);
        });
    });
    return platforms;
}

bool FindingCounts::is_mended(const Finding& finding, const FindingCounts& after) const {
    return std::ranges::all_of(platforms_or_whole(finding), [&](const std::string& name) {
        return after.count(finding.identity(), name, Severity::Warning) <
               count(finding.identity(), name, Severity::Warning);
    });
}

std::vector<Finding> new_findings(std::vector<Finding> findings,
                                  const std::vector<Finding>& known) {
    const FindingCounts now(findings);
    const FindingCounts before(known);
    std::vector<Finding> fresh;
    for (Finding& finding : findings) {
        Strings platforms = now.new_on(finding, before);
        if (platforms.empty()) continue;
        if (!finding.platforms.empty()) finding.platforms = std::move(platforms);
        fresh.push_back(std::move(finding));
    }
    return fresh;
}

}  // namespace varsolve
