#pragma once

#include "edit/edit.hpp"
#include "smithy/matrix.hpp"

namespace varsolve {

/// The feedstock's migrator that `file` is a copy of, or null.
const MigratorChoice* choice_of(const Matrix& matrix, const SourceFile* file);

/// The ways to keep a migrator off `keys`: deleting the feedstock's copy, and, if the migrator sets
/// other keys too, applying a copy without these. `blamed` is a line of the applied copy.
Edits migrator_withdrawals(const Matrix& matrix, Span blamed, const Strings& keys);

/// The line that makes conda-smithy apply this file and not the pinning's.
LineEdits add_use_local(const SourceFile& migrator);

/// Says which copy applies, if the feedstock's differs from it.
Strings copy_remarks(const Matrix& matrix, const SourceFile* applied);

}  // namespace varsolve
