#pragma once

#include "edit/edit.hpp"
#include "solve/judge.hpp"

namespace varsolve {

/// For a row that cannot be built: another system in conda-forge.yml, another value for the blamed
/// key, or one migrator less. The row is from the first of `platforms`.
Edits validating_edits(const Matrix& matrix, const RuleSet& rules, const Row& row,
                       const Violation& violation, const Strings& platforms);

/// For a pin past its last supported version: pins the requirement in meta.yaml for this one CUDA,
/// or else lowers the config's own value.
Edits last_supported_edits(const Matrix& matrix, const Verdict& verdict,
                           const Violation& violation);

}  // namespace varsolve
