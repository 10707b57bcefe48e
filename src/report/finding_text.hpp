#pragma once

#include "base/finding.hpp"
#include "report/style.hpp"

namespace varsolve {

/// Each finding with its source lines, and a blank line between two. `show_fixes` adds the diffs.
std::string findings_text(const std::vector<Finding>& findings, const Style& style,
                          bool show_fixes = false);

/// The span's line under the heading `place`, with its mark underlined and its label.
std::string excerpt_text(const Label& span, std::string_view place, const Style& style,
                         Style::Ink ink, std::size_t gutter);

}  // namespace varsolve
