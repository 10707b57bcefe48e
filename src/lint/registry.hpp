#pragma once

#include "lint/rule.hpp"

namespace varsolve {

/// Every rule of lint, in the order in which they run: those of lint/rules.inc, and the
/// compatibility rules that are on. They point into `compatibility`.
std::vector<Rule> registered_rules(const RuleSet& compatibility);

/// The compatibility rules are data. This gives each the form of the other rules.
std::vector<Rule> compatibility_rules(const RuleSet& rules);

/// The check that the channel rules share.
void check_channels(Linter& linter);

}  // namespace varsolve
