#pragma once

#include "base/error.hpp"
#include "smithy/variants/variant_spec.hpp"

namespace varsolve {

/// conda-build's combine_specs: each file over the ones before it, and all over `defaults`.
/// `pinning` may be null. Appends a stage for each file. Throws Error, leaving the stages that were
/// done.
VariantSpec layer_configs(const ConfigPtr& defaults, const ConfigPtr& pinning,
                          const std::vector<ConfigPtr>& locals, std::vector<Stage>& stages);

/// Applies a migrator as conda-smithy's variant_add does (CFEP-9), faults included, and says what
/// that did to the values. Throws Error where it fails.
Decisions apply_migrator(VariantSpec& spec, const ConfigFile& migrator);

/// Sorts migrators into the order in which conda-smithy's migrate_combined_spec applies them.
void sort_migrators(std::vector<ConfigPtr>& migrators);

/// conda-build's validate_spec, for one file on its own. Throws Error.
void validate_file(const ConfigFile& file);

/// The same checks of the last stage's spec. Earlier stages show which file is at fault.
void validate_stages(const std::vector<Stage>& stages);

/// Throws Error if two groups share a key.
void check_overlaps(const std::vector<ZipGroup>& groups);

/// The error for zipped keys of unequal length. It lists each key's length and where it was set.
Error unequal_zip(const ZipGroup& group, const std::vector<const Entry*>& entries);

}  // namespace varsolve
