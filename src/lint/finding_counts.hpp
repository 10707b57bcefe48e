#pragma once

#include <map>

#include "base/finding.hpp"

namespace varsolve {

/// How often one render has each fault on each platform, to compare another render with.
/// Findings are told apart by rule and subject, never by their words.
class FindingCounts {
public:
    template <class Findings>
    explicit FindingCounts(const Findings& findings) {
        for (const Finding& finding : findings) add(finding);
    }

    /// Where this render has the fault more often than `other` has, counting the findings of at
    /// least that severity. For a fault of the whole feedstock, the platform's name is empty.
    Strings exceeds(const FindingCounts& other, const Finding& finding, Severity least) const;

private:
    void add(const Finding& finding);
    std::ptrdiff_t count(const std::string& identity, const std::string& platform,
                         Severity least) const;

    std::multimap<std::pair<std::string, std::string>, Severity> severities_;
};

/// `findings` on the platforms where they are new or graver than in `known`.
std::vector<Finding> new_findings(std::vector<Finding> findings, const std::vector<Finding>& known);

}  // namespace varsolve
