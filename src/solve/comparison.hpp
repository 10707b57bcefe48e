#pragma once

#include "base/text.hpp"
#include "spec/version_spec.hpp"

namespace varsolve {

/// Only No breaks a rule, and only Yes makes one apply.
enum class Truth { No, Unknown, Yes };
inline Truth truth_of(bool holds) { return holds ? Truth::Yes : Truth::No; }
inline Truth opposite(Truth truth) {
    return truth == Truth::Unknown ? truth : truth_of(truth == Truth::No);
}

/// Compares at the bound's precision: 2.8.3.1 is at most 2.8.3. A value stands for all that start
/// with it, so whether 12 is at least 12.4 is unknown.
Truth compare_to_bound(const Version& value, Comparison comparison, const Version& bound);

/// The one version that a pin such as "11", "11.*", "==2.17" or "3.9.* *_cpython" names.
std::optional<Version> pinned_version(std::string_view pin);

/// The version below which one term of a pin, such as ">=2.8" or "2.8.*", admits nothing.
std::optional<Version> lowest_admitted(std::string_view term);

/// Whether every version that `pin` admits is above `bound`, or with AtLeast, not below it.
bool admits_only(std::string_view pin, Comparison comparison, const Version& bound);

/// A shell pattern.
bool matches_pattern(const std::string& pattern, const std::string& text);
bool matches_any(const Strings& patterns, const std::string& text);

/// A recipe's or a variant's pin as conda-build completes it, so that "2.8" stands for "2.8.*".
/// None for a value that is no constraint, such as "None" or "dev".
std::optional<std::string> completed_pin(std::string_view pin);

}  // namespace varsolve
