#pragma once

#include "smithy/variants/variant_spec.hpp"

namespace varsolve {

/// Applies a migrator as conda-smithy does (CFEP-9), faults included, and says what that did to
/// the values. Throws Error where it fails.
Decisions apply_migrator(VariantSpec& spec, const ConfigFile& migrator);

/// Sorts migrators into the order in which they apply.
void sort_migrators(std::vector<ConfigPtr>& migrators);

}  // namespace varsolve
