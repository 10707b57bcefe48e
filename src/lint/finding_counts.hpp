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

    /// The platforms on which one of this render's findings is new beside `before`: it is there
    /// more
    /// often, is graver, or costs another value. The whole feedstock counts as the platform "".
    Strings new_on(const Finding& finding, const FindingCounts& before) const;
    /// Whether `after` has one alarm fewer of this fault on each of the finding's platforms.
    bool is_mended(const Finding& finding, const FindingCounts& after) const;

private:
    void add(const Finding& finding);
    int count(const std::string& fault, const std::string& platform, Severity least) const;

    /// By fault and platform, how many findings have at least each severity.
    std::map<std::tuple<std::string, std::string, Severity>, int> counts_;
};

/// `findings` on the platforms where they are new or graver than in `known`.
std::vector<Finding> new_findings(std::vector<Finding> findings, const std::vector<Finding>& known);

}  // namespace varsolve
