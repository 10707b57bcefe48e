#pragma once

#include "edit/edit.hpp"
#include "smithy/matrix.hpp"

namespace varsolve {

/// The ways to keep a migrator off `keys`: deleting the feedstock's copy, and applying a copy
/// without these keys. `blamed` is in the applied copy.
Edits migrator_withdrawals(const Matrix& matrix, Span blamed, const Strings& keys);

/// Makes conda-smithy apply the feedstock's copy, and not the pinning's.
Edit use_own_copy(const SourceFile& local);

/// Gives a migrator's rows the pinning's last value of each key that is zipped with `beside`, and
/// that the migrator leaves out.
Edits add_missing_keys(const Matrix& matrix, const PlatformMatrix& platform, const SourceFile& file,
                       const std::string& beside);

}  // namespace varsolve
