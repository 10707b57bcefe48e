#pragma once

#include "base/error.hpp"
#include "smithy/variants/variant_spec.hpp"

namespace varsolve {

/// conda-build's checks of one file on its own. Throws Error.
void validate_file(const ConfigFile& file);

/// The same checks of the last stage's spec. Earlier stages show which file is at fault.
void validate_stages(const std::vector<Stage>& stages);

/// Throws Error if two groups share a key.
void check_overlaps(const std::vector<ZipGroup>& groups);

/// The error for zipped keys of unequal length. It lists each key's length and where it was set.
Error unequal_zip(const ZipGroup& group, const std::vector<const Entry*>& entries);

}  // namespace varsolve
