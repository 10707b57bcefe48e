#pragma once

#include "base/finding.hpp"

namespace varsolve {

/// A SARIF 2.1.0 log with one run.
std::string sarif_text(const std::vector<Finding>& findings);

}  // namespace varsolve
