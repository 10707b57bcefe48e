#pragma once

#include <span>

#include "report/document.hpp"
#include "smithy/jobs/job.hpp"
#include "solve/solve.hpp"

namespace varsolve {

/// {KEY: [VALUE, ...]}, without zip_keys and pin_run_as_build.
Json variant_json(const Job& job);

/// {"name", "platform", "variant"}.
void to_json(Json& json, const Job& job);

/// The keys whose values differ between the jobs: those that name them first.
Strings varying_keys(std::span<const Job> jobs);

/// A table with a row for each job and a column for each key. Empty without keys.
std::string jobs_table(std::span<const Job> jobs, const Strings& keys, const Style& style);

/// One platform's jobs: a heading, then the keys that vary between them and inside them.
/// The table has a column for each of `keys`, whether it varies or not.
std::string platform_jobs_text(const Platform& platform, std::span<const Job> jobs,
                               const Style& style, Strings keys = {});

/// The same for each platform, with a blank line between two. `jobs` are in order of platform.
std::string jobs_text(std::span<const Job> jobs, const Style& style);

/// For each platform its jobs, then what was pruned and lowered and why; then the totals.
std::string solution_text(const Solution& solution, const Style& style);

/// Adds "jobs", "pruned", "lowered" and "lost".
void add_solution_json(Json& json, const Solution& solution);

/// GitHub starts no job at all for a larger matrix.
inline constexpr std::size_t kGithubMatrixJobs = 256;

/// An error if GitHub would refuse the solution as a matrix, for too many jobs or for none.
std::optional<Finding> github_matrix_refusal(const Solution& solution, const Matrix& matrix);

/// One line for `strategy.matrix`: {"include": [...]}, each job with the names of its configs.
std::string github_matrix_text(const Solution& solution, const Matrix& matrix);

}  // namespace varsolve
