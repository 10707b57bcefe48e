#pragma once

#include "explain/loss.hpp"

/// Values that stand in a file, and that a render never reads.
namespace varsolve {

/// The file writes the value on a line that a selector or a condition keeps off the platform.
std::optional<Finding> lost_to_selector(const SourceFile& file, const PlatformMatrix& platform,
                                        const Wanted& wanted);

/// The value is in a migrator of the feedstock that is finished, or that the pinning's copy
/// replaces.
std::optional<Finding> lost_with_migrator(const Matrix& matrix, const Wanted& wanted);

/// The pinning's migrators that write the value, and that the feedstock does not have.
Strings migrations_offering(const Matrix& matrix, const Wanted& wanted);

}  // namespace varsolve
