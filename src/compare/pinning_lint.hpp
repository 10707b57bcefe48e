#pragma once

#include "feedstock/inputs.hpp"
#include "feedstock/settings.hpp"
#include "solve/rule_set.hpp"

namespace varsolve {

/// Whether the folder is a checkout of the pinning feedstock, or holds a pinning and no recipe.
bool is_pinning_folder(const fs::path& folder);

/// The findings of the pinning of `options`: of its config, and of each open migrator on
/// top of that, with the severities of `settings`. Errors first. Throws Error for what cannot be
/// judged.
std::vector<Finding> lint_pinning(const Inputs& options, const RuleSet& rules,
                                  const Settings& settings = {});

/// The finding, if `now` has another migrator_ts than the migrator of its name in `base`.
std::optional<Finding> edited_timestamp(const Pinning& base, const SourceFile& now);

/// Null if the pinning has none of this file name.
FilePtr open_migrator(const Pinning& pinning, std::string_view name);

}  // namespace varsolve
