#pragma once

#include "smithy/matrix.hpp"

namespace varsolve {

/// How the variant files lose a value, in words. Each answer is a note whose rule names the cause,
/// whose place is the one that decided, and whose culprit is the one that asked for the value.

/// A value of a key, as the user asks about it.
struct Wanted {
    std::string key;
    std::string value;
    /// Unless this is set, "3.9" also stands for "3.9.* *_cpython", and so on: see `matches`.
    bool exact = false;
    /// Whether "12" also stands for 12.9, and every other version that starts with it.
    bool is_series = false;

    /// Takes the spellings that people use: 3.14, 314 and py314 for a python, with a `t` for the
    /// free-threaded one; 13 for 13.0; and an image's tag for the image.
    bool matches(std::string_view text) const;
    bool is_subject_of(const Decision& decision) const;
    /// The first matching cell; null if there is none, or no entry.
    const Cell* find_in(const Entry* entry) const;
    /// "KEY=VALUE".
    std::string str() const { return key + "=" + value; }
};

/// A note "KEY=VALUE `predicate`". `asked` may be empty, and so may `remark`.
Finding make_answer(std::string cause, const Wanted& wanted, std::string_view predicate,
                    Label decided, Span asked = {}, std::string remark = {});

/// A file as a sentence names it: "the pinning's cuda110.yaml", or its path.
std::string file_in_words(const SourceFile& file);

/// The stage's file writes the value, and yet the stage does not have it.
std::optional<Finding> lost_within(const Stage& stage, const Wanted& wanted);

/// The value was there before the stage, which does not have it.
std::optional<Finding> lost_to(const Stage& stage, const Wanted& wanted);

/// The stage's file writes the value where a selector or a condition keeps it off the platform.
std::optional<Finding> lost_to_selector(const Stage& stage, const Wanted& wanted);

/// The same where the selector is false only for a variable that the rerender sets, from the recipe
/// or from conda-forge.yml.
std::optional<Finding> lost_to_variable(const Inputs& inputs, const PlatformMatrix& platform,
                                        const Stage& stage, const Wanted& wanted);

/// The value is in a migrator of the feedstock that is finished, or that the pinning's copy
/// replaces.
std::optional<Finding> lost_with_migrator(const Matrix& matrix, const Wanted& wanted);

/// The pinning's migrators that write the value, and that the feedstock does not have.
Strings migrations_offering(const Matrix& matrix, const Wanted& wanted);

}  // namespace varsolve
