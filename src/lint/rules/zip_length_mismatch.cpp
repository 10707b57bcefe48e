#include "edit/proposals.hpp"
#include "lint/rule.hpp"
#include "syntax/yaml/as_written.hpp"

namespace varsolve::rules::zip_length_mismatch {

Edits edits(const RenderFailure& failure) {
    const auto& [matrix, platform, finding, file, key] = failure;
    Edits all = even_column(matrix, finding.platforms, file, key);
    for (const Label& culprit : finding.culprits) {
        if (platform.migrator_of({"", culprit}) != nullptr)
            append(all, add_missing_keys(matrix, platform, *culprit.file, top_key_of(culprit)));
    }
    return all;
}

extern const Rule rule{.name = "zip-length-mismatch",
                       .summary = "Keys that are zipped together have lists of different lengths.",
                       .page = R"(
The lists cannot form rows, and conda-smithy fails. For example, `cuda_compiler_version` has three
values and `docker_image` has two. Give each key a value for each row, under the same selectors.)",
                       .edits = edits};

}  // namespace varsolve::rules::zip_length_mismatch
