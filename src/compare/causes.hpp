#pragma once

#include <optional>

#include "compare/changes.hpp"
#include "compare/pairing.hpp"
#include "compare/render_records.hpp"

namespace varsolve {

/// Says why the jobs of one platform differ. It reads what the renders recorded, and renders
/// nothing itself.
class CauseFinder {
public:
    /// `old_render` is null where the old jobs come from job files. Without it, a cause says where
    /// a value comes from or is lost today, since nothing tells which line was edited.
    CauseFinder(const JobSide& before, const JobSide& after, const NamingKeys& keys,
                const Matrix* old_render, const Matrix& new_render);

    ChangeCauses find(const JobPair& pair, const JobChange& change);

private:
    /// A line behind a change, with the words that follow the subject: "dropped by the pinning,
    /// line 974".
    struct Reason {
        std::string words;
        Span where;
        bool is_old = false;
    };
    using Reasons = std::vector<Reason>;

    static Reason now(std::string_view verb, Span where);
    static Reason formerly(std::string_view verb, Span where);
    void add(const std::string& key, const std::string& subject, const Reasons& reasons,
             bool only_renames = false);

    // job_causes.cpp: a job that comes or goes.
    void explain_added(const Job& job);
    void explain_removed(const Job& job);
    void explain_new_platform(const Job& job);
    void explain_lost_platform(const Job& job);
    bool explain_skipped_platform(const Job& job, RenderRecords& records);
    bool explain_skips(const Job& job, RenderRecords& records, const std::vector<Span>& skips);
    bool explain_new_values(const Job& job, const Strings& keys);
    bool explain_lost_values(const Job& job, const Strings& keys);
    bool explain_other_keys(const Job& job, bool is_added);
    bool explain_row(const Job& job, bool is_added);

    // key_causes.cpp: a job that changes.
    void explain_changed(const Job& old, const Job& job, const JobChange& change);
    void explain_values(const std::string& key, const Job& old, const Job& job,
                        const KeyChange& change);
    void explain_zips(const Job& old, const Job& job, const KeyChange& change);
    void explain_run_pins(const Job& old, const Job& job);
    void explain_name(const Job& old, const Job& job);

    // causes.cpp: one value or key.
    Reason why_gained(const std::string& key, const Cell& cell, const Cell* replaced = nullptr);
    std::optional<Reason> why_selected(const Cell& cell, const std::string& key, const Cell* old);
    Reason why_lost(const std::string& key, const Cell& cell);
    Reasons why_key_comes(const std::string& key, const Cell& cell);
    Reason why_key_goes(const std::string& key, const Cell& cell);
    Reason why_in_names(const std::string& key, const Job& job);
    Reason why_not_in_names(const std::string& key);
    /// Whether the old jobs were rendered for this platform.
    bool has_old_render() const { return old_ && old_->render != nullptr; }

    const JobSide& before_;
    const JobSide& after_;
    const NamingKeys& keys_;
    RenderRecords new_;
    std::optional<RenderRecords> old_;
    /// The rows that the jobs of a side have, by the zip's keys.
    std::map<std::pair<const JobSide*, Strings>, std::set<Strings>> rows_;
    /// By key, and whether it enters the names or leaves them.
    std::map<std::pair<std::string, bool>, Reason> name_reasons_;
    ChangeCauses found_;
};

/// "the pinning, line 974", "the pinning's cuda130.yaml, line 30" or "recipe/meta.yaml, line 8".
/// A line that is no longer in the feedstock is an "old line".
std::string place_in_words(Span where, bool is_old = false);

/// "python 3.10" for the value `3.10.* *_cpython`.
std::string value_in_words(const std::string& key, const Cell& cell);

}  // namespace varsolve
