#pragma once

#include "base/finding.hpp"
#include "report/style.hpp"

namespace varsolve {

// The wording of a finding that every format shares. None of it is escaped.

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

// The formats.

/// Each finding with its source lines, and a blank line between two. `show_fixes` adds the diffs.
std::string findings_text(const std::vector<Finding>& findings, const Style& style,
                          bool show_fixes = false);

/// A unified diff, in colour if that is on.
std::string diff_text(std::string_view diff, const Style& style);

/// The span's line under the heading `place`, with the span underlined and its remark.
std::string excerpt_text(const Label& span, std::string_view place, const Style& style,
                         Style::Ink ink, std::size_t gutter);

}  // namespace varsolve
