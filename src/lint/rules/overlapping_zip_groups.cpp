#include "edit/proposals.hpp"
#include "lint/rule.hpp"
#include "syntax/yaml/as_written.hpp"

namespace varsolve::rules::overlapping_zip_groups {

/// A group whose keys another group zips already says nothing new.
Edits edits(const RenderFailure& failure) {
    const auto& [matrix, platform, finding, file, key] = failure;
    const ConfigPtr config = matrix.config_on(platform, file);
    const auto* written = AsWritten::of(file).definition_at(finding.where.line);
    if (!config || platform.stages.empty() || written == nullptr) return {};
    const ZipGroup* outer = platform.stages.front().spec.group_of(key);
    const auto own = std::ranges::find_if(
        config->zip_groups, [&](const ZipGroup& group) { return group.has(failure.key); });
    if (outer == nullptr || own == config->zip_groups.end() || !outer->covers(*own)) return {};
    TextEdits lines = remove_definition(written->key->span);
    if (config->zip_groups.size() > 1) {
        lines.clear();
        int above = written->key->span.line;
        for (const YamlPtr& group : written->value->items) {
            for (const int line :
                 lines_below(std::exchange(above, group->span.last_line()), *group)) {
                if (group->span.contains(finding.where))
                    lines.push_back(TextEdit::replace_line(file, line));
            }
        }
    }
    return {
        {.description = fmt::format("delete the zip_keys group of {} from {}", key, file.path()),
         .changes = {apply_edits(file, std::move(lines))},
         .where = finding.where}};
}

extern const Rule rule{.name = "overlapping-zip-groups",
                       .summary = "A key is in two zip_keys groups.",
                       .page = R"(
A feedstock's `zip_keys` add to the pinning's, and never replace them. So zipping `blas_flavor` with
`cuda_compiler_version`, which the pinning zips already, makes conda-smithy fail. Delete the group,
and choose the flavour with a selector in the recipe.)",
                       .edits = edits};

}  // namespace varsolve::rules::overlapping_zip_groups
