#pragma once

#include "report/document.hpp"
#include "solve/solve.hpp"

namespace varsolve {

/// For each platform its jobs, then what was pruned and lowered and why; then the totals.
std::string solution_text(const Solution& solution, const Style& style);

/// Adds "jobs", "pruned", "lowered" and "lost".
void add_solution_json(Json& json, const Solution& solution);

/// One line for `strategy.matrix`: {"include": [...]}, each job with the names of its configs.
std::string github_matrix_text(const Solution& solution, const Matrix& matrix);

}  // namespace varsolve
