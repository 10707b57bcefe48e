#pragma once

#include "lint/finding_counts.hpp"
#include "lint/linter.hpp"
#include "repair/job_set.hpp"

namespace varsolve {

/// The feedstock, as it stands or after some edits, rendered and linted.
struct LintedFeedstock : Linter {
    using Linter::Linter;

    const FindingCounts counts{faults};
};

/// The feedstock as it stands, with what every repair is held against.
struct Baseline {
    explicit Baseline(const LintedFeedstock& linted);

    const LintedFeedstock& start;
    const JobSet rendered;
    const JobSet committed;
    /// From the committed jobs; 0 if there are none.
    const std::size_t distance = committed.empty() ? 0 : committed.distance_to(start.matrix);
    /// The committed jobs that a rerender keeps as things stand, or may keep where it fails.
    std::set<const Job*> to_keep;
    /// Each fault, with the text that it marks.
    std::set<std::pair<std::string, std::string_view>> marked;
};

/// Edits that apply one after another, and where they lead.
struct Candidate {
    Edits edits;
    /// From the feedstock as it stands to `result`.
    std::vector<FileChange> changes;
    const LintedFeedstock* result = nullptr;
    /// The keys that may change.
    Strings keys;

    /// Without the proof.
    std::string description() const;
};

/// A candidate that has passed the check.
struct Verified {
    Fix fix;
    /// Why it may only be suggested; empty for a repair.
    std::string objection;
    /// How far it is from the committed jobs, then how much it gives up of what the feedstock's own
    /// files ask for. The lowest wins.
    std::pair<std::size_t, std::size_t> rank;
};

/// Judges candidates for the repair of one fault.
class RepairCheck {
public:
    RepairCheck(const Baseline& baseline, const Fault& target);

    /// Whether the fault is gone, whatever else has happened.
    bool is_mended(const LintedFeedstock& result) const;
    /// Nothing unless the fault is gone, no rule finds a new one, every wanted row is built and
    /// what the fault is not about has stayed as it was.
    std::optional<Verified> verify(const Candidate& candidate) const;
    /// The faults that stand between a result and a repair, whose edits are worth trying next.
    std::vector<const Fault*> obstacles(const LintedFeedstock& result) const;

    /// The keys of the fault, with those that are zipped to them.
    const Strings& keys() const { return keys_; }

private:
    bool appears(const LintedFeedstock& result, const Fault& fault) const;
    bool is_new(const LintedFeedstock& result, const Fault& fault) const;
    bool is_related(const Fault& fault) const;
    bool keeps_the_rest(const Candidate& candidate) const;
    std::string objection_to(const Candidate& candidate) const;

    const Baseline& baseline_;
    const LintedFeedstock& start_;
    const Fault& target_;
    Strings keys_;
    WantedBuilds wanted_;
};

/// What a candidate costs, beside the feedstock as it stands.
struct Losses {
    Losses(const Baseline& baseline, const Candidate& candidate);

    /// As "key value": those that the feedstock or a migrator wrote, and those that name a row.
    Strings values;
    /// How many of them the feedstock or a migrator wrote.
    std::size_t asked_for = 0;
    std::size_t jobs = 0;
    /// The names of the valid committed jobs that a rerender would no longer write.
    Strings committed_jobs;
    std::size_t comments = 0;

    bool empty() const { return values.empty() && jobs == 0 && comments == 0; }
};

/// Each value that the platform's jobs have, once.
std::vector<std::pair<std::string, const Cell*>> built_cells(const PlatformMatrix& platform);

/// Adds the keys, and those that are zipped to them on any platform.
void add_zipped(Strings& keys, const Strings& more, const Matrix& matrix);

/// Searches for repairs of one feedstock. No set of edits is rendered twice.
class RepairSearch {
public:
    RepairSearch(const LintedFeedstock& start, RowProbes& probes);

    /// Gives the fault's finding the best verified repair, the places that this blames and the
    /// migrators that it clears; or else suggestions, or a note that the search ran out.
    void repair(const Fault& fault, Finding& finding);

private:
    struct Progress;
    using Candidates = std::vector<Candidate>;

    /// Null once the budget is spent.
    const LintedFeedstock* result_of(const std::vector<FileChange>& changes);
    std::optional<Candidate> extend(const Candidate& candidate, const Fault& fault, Edit edit);
    /// Tries each candidate with one more edit, and returns those that have not passed.
    Candidates widen(const Candidates& frontier, bool slips_only, Progress& progress);
    void conclude(Finding& finding, Progress& progress) const;
    void blame(Finding& finding, const Candidate& candidate) const;

    const LintedFeedstock& start_;
    /// Made when the first fault with an edit asks for it.
    std::optional<Baseline> baseline_;
    bool has_slips_;
    RowProbes& probes_;
    std::map<std::string, std::unique_ptr<LintedFeedstock>> results_;
    /// Counted in variants, so that a large input gets fewer renders and the result never depends
    /// on time.
    std::size_t spent_ = 0;
};

}  // namespace varsolve
