#include "edit/proposals.hpp"
#include "lint/rule.hpp"

namespace varsolve::rules::partial_zip_override {

Edits edits(const RenderFailure& failure) {
    return complete_override(failure.matrix, failure.file, failure.key, failure.finding.platforms);
}

extern const Rule rule{
    .name = "partial-zip-override",
    .summary = "A config gives one key of a zip a new value, and leaves out the other keys.",
    .page = R"(
conda-smithy fails. For example, the config has `c_compiler_version: 12` alone, and the pinning zips
that key over two CUDA rows. Repeat the value once for each row, or set every key of the zip.)",
    .edits = edits};

}  // namespace varsolve::rules::partial_zip_override
