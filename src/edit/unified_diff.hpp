#pragma once

#include "base/finding.hpp"

namespace varsolve {

/// A patch of the stored bytes, for `git apply` or `patch -p1` in the feedstock's root. For a file
/// of the pinning, the path starts at the pinning's folder.
std::string unified_diff(std::vector<FileChange> changes);

}  // namespace varsolve
