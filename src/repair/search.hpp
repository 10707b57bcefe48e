#pragma once

#include "repair/trial.hpp"

namespace varsolve {

/// Searches for repairs of one feedstock. No set of edits is rendered twice.
class RepairSearch {
public:
    RepairSearch(const Trial& start, const Settings& settings, RowProbes& probed);

    /// The fault's finding with the smallest verified repair, the places that this blames and the
    /// migrators that it clears; or with a note that the search ran out.
    Finding repaired(const Fault& fault);

private:
    /// Null once the budget of renders is spent.
    const Trial* trial_of(const std::vector<FileChange>& changes);
    std::optional<Attempt> extend(const Attempt& attempt, const Fault& fault, Edit edit);
    void blame(Finding& finding, const Attempt& attempt) const;

    const Trial& start_;
    const Settings& settings_;
    RowProbes& probed_;
    std::map<std::string, std::unique_ptr<Trial>> trials_;
    /// Counted in variants, so that a large matrix gets fewer renders and the result never depends
    /// on time.
    std::size_t spent_ = 0;
};

}  // namespace varsolve
