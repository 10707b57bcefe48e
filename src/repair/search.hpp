#pragma once

#include "repair/check.hpp"

namespace varsolve {

/// Searches for repairs of one feedstock. No set of edits is rendered twice.
class RepairSearch {
public:
    RepairSearch(const LintedFeedstock& start, RowProbes& probes)
        : start_(start), probes_(probes) {}

    /// Gives the fault's finding the smallest verified repair, the places that this blames and the
    /// migrators that it clears; or a note that the search ran out.
    void repair(const Fault& fault, Finding& finding);

private:
    /// Null once the budget of renders is spent.
    const LintedFeedstock* result_of(const std::vector<FileChange>& changes);
    std::optional<Candidate> extend(const Candidate& candidate, const Fault& fault, Edit edit);
    void blame(Finding& finding, const Candidate& candidate) const;

    const LintedFeedstock& start_;

    RowProbes& probes_;
    std::map<std::string, std::unique_ptr<LintedFeedstock>> results_;
    /// Counted in variants, so that a large matrix gets fewer renders and the result never depends
    /// on time.
    std::size_t spent_ = 0;
};

}  // namespace varsolve
