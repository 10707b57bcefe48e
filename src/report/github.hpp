#pragma once

#include "base/finding.hpp"

namespace varsolve {

/// A GitHub Actions annotation for each finding, one to a line.
std::string annotations_text(const std::vector<Finding>& findings);

}  // namespace varsolve
