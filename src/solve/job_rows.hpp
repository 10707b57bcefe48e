#pragma once

#include "smithy/jobs/job.hpp"
#include "smithy/recipe/build.hpp"
#include "smithy/variants/row.hpp"

namespace varsolve {

/// Each combination of the job's values of `keys` and of the keys zipped with them. Every other key
/// that has just one value in the job is in each row too.
std::vector<Row> rows_of(const Job& job, const Strings& keys);

/// The job with only the values that `rows` hold, for each key that they have. The rows must come
/// from rows_of(job). The name stays as it is.
Job cut_to_rows(const Job& job, const std::vector<Row>& rows);

/// The job's keys with the one value of each that this build gets. It points into `job`, and into
/// the space for a value that the job no longer has.
Row row_of_build(const Job& job, const Build& build, const VariantSpace& space);

}  // namespace varsolve
