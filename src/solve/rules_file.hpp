#pragma once

#include "solve/rule_book.hpp"

namespace varsolve {

/// Adds, replaces and switches off what the file says. Throws Error for a bad file.
void apply_rules_file(RuleBook& book, const FilePtr& file);

}  // namespace varsolve
