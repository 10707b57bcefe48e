#pragma once

#include "lint/rule.hpp"

namespace varsolve {

/// The compatibility rules are data. This gives each the form of the other rules.
std::vector<Rule> compatibility_rules(const RuleSet& rules);

/// The check that the channel rules share.
void check_channels(Linter& linter);

}  // namespace varsolve
