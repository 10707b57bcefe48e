#pragma once

#include "smithy/matrix.hpp"
#include "smithy/recipe/build.hpp"
#include "solve/job_rows.hpp"
#include "solve/rule_set.hpp"

namespace varsolve {

/// A rule that a row breaks: it cannot be built, or has a pin past the last version that supports
/// its CUDA.
struct Violation {
    std::string rule;
    /// What fails, without its value, and the values that it fails with.
    std::string subject;
    /// One sentence that names the keys and their values.
    std::string message;
    /// The rule's own words and its source.
    std::string reason;
    std::string source;
    /// The values that clash, the one to blame first.
    std::vector<Label> places;
    /// The variant keys behind `places`.
    Strings keys;

    /// For such a pin: the key to lower, or empty if the recipe writes the pin itself.
    std::string lower_key;
    std::string pinned;
    std::string last_supported;

    bool impossible() const { return last_supported.empty(); }
    /// The message and the reason.
    std::string sentence() const { return message + "; " + reason; }
    /// An error if impossible, or else a warning. The caller adds platforms and feedstock.
    Finding finding() const;
};

/// Judges a row on the requirements that these outputs really get. A null build stands for no
/// recipe: the row is then taken to use every key that it holds, so pass only the keys that count.
/// A cell that is in no file is a built-in default, and is not seen.
std::vector<Violation> judge_row(const Row& row, const Platform& platform, const RuleSet& rules,
                                 const std::vector<const Build*>& builds = {nullptr});

/// One row of a rendered job, with what the rules say of it.
struct Verdict {
    Row row;
    /// The job's builds that agree with the row; none if the recipe skips it.
    std::vector<const Build*> builds;
    std::vector<Violation> violations;

    /// The first impossible one, or null.
    const Violation* fatal() const;
};

/// Every row of the job, as finely as its verdicts differ. The rows point into `job`.
std::vector<Verdict> judge_job(const Job& job, const PlatformMatrix& platform,
                               const RuleSet& rules);

}  // namespace varsolve
