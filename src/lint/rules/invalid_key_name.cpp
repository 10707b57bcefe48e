#include "lint/rule.hpp"

namespace varsolve::rules::invalid_key_name {

Edits edits(const RenderFailure& failure) {
    const std::string key = replace_all(failure.key, "-", "_");
    return {{.description = fmt::format("write {} in {}", key, failure.file.path()),
             .changes = {apply_edits(failure.file, {{failure.finding.where, key}})},
             .where = failure.finding.where,
             .undoes_slip = true}};
}

extern const Rule rule{.name = "invalid-key-name",
                       .summary = "A variant key has a hyphen.",
                       .page = R"(
conda-build fails on a key such as `libjpeg-turbo`. Write `libjpeg_turbo`, which pins the package
under either spelling.)",
                       .edits = edits};

}  // namespace varsolve::rules::invalid_key_name
