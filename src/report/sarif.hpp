#pragma once

#include "report/document.hpp"

namespace varsolve {

/// A SARIF 2.1.0 log with one run. It describes each rule that has a finding, from `pages` or else
/// from the built-in ones.
std::string sarif_text(const std::vector<Finding>& findings, RulePages pages = {});

}  // namespace varsolve
