#pragma once

#include <deque>
#include <functional>

#include "edit/edit.hpp"
#include "lint/scene.hpp"

namespace varsolve {

/// A finding, with what the repair search needs to know of it.
struct Fault {
    /// Its message holds no line number, so that the fault is known again after an edit.
    Finding finding;
    /// The variant keys that it is about, which a repair may change.
    Strings keys;
    /// The rows that a repair must bring back.
    std::vector<WantedRow> wanted;
    /// The edits worth trying, best first, given every platform that has the fault.
    std::function<Edits(const Strings& platforms)> edits;
    /// Whether conda-smithy fails on it.
    bool is_fatal = false;
    /// Whether it is mere advice, like a vendor's limit, which does not count against a repair.
    bool is_advice = false;
};

/// The faults of one render. They point into it, and into the rules.
class Examination {
public:
    Examination(const Matrix& whole, const RuleSet& judges, RowProbes& probed);
    Examination(const Examination&) = delete;

    const Matrix& matrix;
    const RuleSet& rules;
    /// One for each of the matrix's platforms.
    std::deque<Scene> scenes;
    std::vector<Fault> faults;

    /// Merges it with one that says the same about the same line.
    void add(Fault fault);
    void add(const Scene& scene, Fault fault);

    /// The platforms that have rendered.
    std::vector<const Scene*> rendered() const;
    /// Null if the feedstock does not have it.
    const Scene* find(const Platform& platform) const;
    bool uses(std::string_view key) const;
};

/// Runs every lint.
void find_faults(Examination& examination);

/// "cuda110.yaml", or "conda-build's defaults".
std::string file_name(Span span);

/// The lead values of the rows, each once: "9.2, 10.0 and 10.1". A long list is cut.
std::string values_in_words(const std::vector<WantedRow>& rows);
std::string values_in_words(Strings values);

}  // namespace varsolve
