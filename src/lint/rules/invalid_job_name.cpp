#include "lint/rule.hpp"

namespace varsolve::rules::invalid_job_name {

extern const Rule rule{
    .name = "invalid-job-name", .summary = "A job's name cannot be the name of a file.", .page = R"(
This guards the writing of job files, so that no value of a key can lead out of their folder.
conda-smithy's own naming already takes slashes out. Change the value that the name shows.)"};

}  // namespace varsolve::rules::invalid_job_name
