#include "lint/rule.hpp"

namespace varsolve::rules::invalid_key_name {

Edits edits(const Matrix&, const PlatformMatrix&, const SourceFile& file, const Finding& finding) {
    const std::string key = replace_all(finding.where.text(), "-", "_");
    return {{.description = fmt::format("write {} in {}", key, file.path()),
             .changes = {apply_edits(file, {{finding.where, key}})},
             .where = finding.where}};
}

extern const Rule rule{.name = "invalid-key-name",
                       .summary = "A variant key has a hyphen.",
                       .page = R"(
conda-build fails on a key such as `libjpeg-turbo`. Write `libjpeg_turbo`, which pins the package
under either spelling.)",
                       .edits = edits};

}  // namespace varsolve::rules::invalid_key_name
