#pragma once

#include <string_view>

namespace varsolve {

/// Whether two names differ only in case, hyphens, dots and underscores.
bool same_but_for_punctuation(std::string_view left, std::string_view right);

/// Whether one letter is added, left out, changed or swapped with the next, in a name long enough
/// for that to be a slip. Names that differ in a digit are different things.
bool one_slip_apart(std::string_view left, std::string_view right);

/// Either of the two.
inline bool is_near(std::string_view left, std::string_view right) {
    return same_but_for_punctuation(left, right) || one_slip_apart(left, right);
}

}  // namespace varsolve
