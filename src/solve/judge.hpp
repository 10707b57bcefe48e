#pragma once

#include "smithy/recipe/build.hpp"
#include "solve/job_rows.hpp"
#include "solve/rule_set.hpp"

namespace varsolve {

/// A rule that a row breaks.
struct Violation {
    enum class Kind {
        /// The row cannot be built.
        Impossible,
        /// A pin is past the last version that supports the row's CUDA.
        PastLastSupported,
    };

    Kind kind = Kind::Impossible;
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

    /// For PastLastSupported: the key to lower, or empty if the recipe writes the pin itself.
    std::string lower_key;
    std::string pinned;
    std::string last_supported;

    bool impossible() const { return kind == Kind::Impossible; }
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

}  // namespace varsolve
