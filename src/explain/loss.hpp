#pragma once

#include "smithy/matrix.hpp"

/// How the variant files lose a value. Each answer is a note whose rule names the cause, whose
/// place is the line that decided, and whose culprit is the line that asked for the value.
namespace varsolve {

/// A value of a key, as the user asks about it.
struct Wanted {
    std::string key;
    std::string value;
    /// Unless this is set, "3.9" also stands for "3.9.* *_cpython".
    bool exact = false;

    bool matches(std::string_view text) const;
    /// The first matching cell; null if there is none, or no entry.
    const Cell* find_in(const Entry* entry) const;
    /// "KEY=VALUE".
    std::string str() const { return key + "=" + value; }
};

/// A note "KEY=VALUE `predicate`". `asked` may be null.
Finding make_answer(std::string cause, const Wanted& wanted, std::string_view predicate,
                    Label decided, const Cell* asked);

/// A file as a sentence names it: "the pinning's cuda110.yaml", or its path.
std::string file_in_words(const SourceFile& file);

/// The line of the definition that counts, of a key that the file defines more than once.
Span last_definition(const ConfigFile& file, std::string_view key);

/// The stage's file writes the value, and yet the stage does not have it.
std::optional<Finding> lost_within(const Stage& stage, const Wanted& wanted);

/// `before` has the value, and the next stage does not.
std::optional<Finding> lost_between(const Stage& before, const Stage& after, const Wanted& wanted);

}  // namespace varsolve
