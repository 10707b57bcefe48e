#pragma once

#include "lint/rule.hpp"

namespace varsolve {

/// Every rule of lint, in the order in which they run: those of lint/rules.inc, and the
/// compatibility rules that are on. They point into `compatibility`.
std::vector<Rule> registered_rules(const RuleSet& compatibility);

}  // namespace varsolve
