#pragma once

#include "lint/fault.hpp"

/// What the lints of a migrator's effect share.
namespace varsolve {

/// The migrator's value that takes the place of `lost`.
Cell displacing_cell(const MigratorStep& step, const Cell& lost);

/// An error that blames a cell of the step's migrator, and whose edits withdraw that migrator.
Fault step_fault(const Scene& scene, const MigratorStep& step, std::string rule,
                 const Cell& blamed);

/// "cuda_compiler_version 9.2 and 10.0". A row whose lead value is still built is spelled out.
std::string rows_in_words(const Scene& scene, const MigratorStep& step,
                          const std::vector<WantedRow>& rows);

}  // namespace varsolve
