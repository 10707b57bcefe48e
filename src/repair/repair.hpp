#pragma once

#include "lint/finding_counts.hpp"
#include "lint/linter.hpp"

namespace varsolve {

/// The feedstock, as it stands or after some edits, rendered and linted.
struct LintedFeedstock : Linter {
    using Linter::Linter;

    const FindingCounts counts{faults};
};

/// Edits that apply one after another, and where they lead.
struct Candidate {
    Edits edits;
    /// From the feedstock as it stands to `result`.
    std::vector<FileChange> changes;
    const LintedFeedstock* result = nullptr;
    /// The keys that may change.
    Strings keys;
};

/// Judges candidates for the repair of one fault.
class RepairCheck {
public:
    RepairCheck(const LintedFeedstock& start, const Fault& target);

    /// The fix, if the fault is gone, no rule finds a new one, every wanted row is built and what
    /// the fault is not about has stayed as it was.
    std::optional<Fix> verify(const Candidate& candidate) const;
    /// The faults that stand between a result and a repair, whose edits are worth trying next.
    std::vector<const Fault*> obstacles(const LintedFeedstock& result) const;

    /// The keys of the fault, with those that are zipped to them.
    const Strings& keys() const { return keys_; }

private:
    bool is_new(const LintedFeedstock& result, const Fault& fault) const;
    bool is_related(const Fault& fault) const;
    /// Migrated values that are no longer built. None if something is lost that must stay.
    std::optional<Strings> given_up(const Candidate& candidate) const;

    const LintedFeedstock& start_;
    const Fault& target_;
    Strings keys_;
    WantedBuilds wanted_;
    /// Each fault at the start, with the text that it marks.
    std::set<std::pair<std::string, std::string_view>> marked_;
};

/// Adds the keys, and those that are zipped to them on any platform.
void add_zipped(Strings& keys, const Strings& more, const Matrix& matrix);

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
