#pragma once

#include "cli/workspace.hpp"
#include "solve/rule_set.hpp"

namespace varsolve {

/// The built-in rules, changed by the call's --rules files. `--rules none` drops the built-in ones.
RuleSet rules_for(const Call& call);

/// The same, with the rule files of the feedstock's settings applied before the call's.
RuleSet rules_for(const Call& call, const Feedstock& feedstock);

}  // namespace varsolve
