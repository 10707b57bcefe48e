#pragma once

#include "base/finding.hpp"
#include "base/text.hpp"

/// The wording of a finding that every format shares. None of it is escaped.
namespace varsolve {

/// The span's file, as a path from where the user stands.
std::string path_of(const Label& span, const Finding& finding);

/// "path:line", or the path alone for a whole file.
std::string place_of(const Label& span, const Finding& finding);

/// The finding's own place, then each culprit that adds to it. All have a file.
std::vector<const Label*> spans_of(const Finding& finding);

/// Where a code host can pin the finding: its first place in the feedstock. Null if it has none.
const Label* anchor_of(const Finding& finding);

/// The message, with its platforms.
std::string headline_of(const Finding& finding);

/// "fix (verified: PROOF): DESCRIPTION".
std::string fix_sentence(const Fix& fix);

/// The headline, the places with their labels, the notes and the fix, a line for each.
Strings sentences_of(const Finding& finding);

/// "2 errors and 1 warning", or "no findings".
std::string count_findings(const std::vector<Finding>& findings);

}  // namespace varsolve
