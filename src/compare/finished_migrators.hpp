#pragma once

#include "smithy/matrix.hpp"

namespace varsolve {

/// The feedstock's migrators that the pinning does not show open.
struct FinishedMigrators {
    /// Those whose migration is over.
    std::vector<FilePtr> over;
    /// A warning for each of the others, which this pinning may be too old or too damaged to know.
    std::vector<Finding> kept;
};

/// Asks git how new the pinning and the last rerender are, if there is such a migrator.
FinishedMigrators finished_migrators(const Matrix& matrix);

}  // namespace varsolve
