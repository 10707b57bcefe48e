#include "edit/proposals.hpp"
#include "lint/rule.hpp"

namespace varsolve::rules::ordering_misses_value {

Edits edits(const RenderFailure& failure) {
    const auto& [matrix, platform, finding, file, key] = failure;
    const ConfigPtr config = matrix.config_on(platform, file);
    const Entry* ordering = config ? config->migrator.ordering_of(key) : nullptr;
    if (ordering == nullptr) return {};
    const std::string& value = finding.subject;
    const auto higher = std::ranges::find_if(ordering->values, [&](const Cell& cell) {
        return is_lower_version(value, cell.text) || !is_version(value);
    });
    return {{.description = fmt::format("add {} to the ordering of {} in {}", value, ordering->key,
                                        file.path()),
             .changes = {apply_edits(
                 file, insert_values(*ordering, higher - ordering->values.begin(), {{value}}))},
             .where = finding.where,
             .chooses = !is_version(value)}};
}

extern const Rule rule{.name = "ordering-misses-value",
                       .summary = "A migrator's ordering lacks a value that it has to rank.",
                       .page = R"(
An `ordering` must list every value that the key has when the migrator applies, or conda-smithy
fails. For example, it lacks 12.8, which an earlier migrator has brought. Add the value.)",
                       .edits = edits};

}  // namespace varsolve::rules::ordering_misses_value
