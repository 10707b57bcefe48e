#include <fmt/core.h>

#include "edit/config_text.hpp"
#include "edit/zip_edits.hpp"
#include "lint/rules/lints.hpp"

namespace varsolve {
namespace {

Edits extend_ordering(const Scene& scene, const Finding& finding) {
    const SourceFile& file = *finding.where.file;
    const ConfigPtr config = config_on(scene.platform, file, scene.matrix);
    const Entry* ordering = config ? config->migrator.ordering_of(finding.where.mark) : nullptr;
    if (ordering == nullptr || finding.culprits.empty()) return {};
    const std::string& value = finding.culprits[0].mark;
    const auto higher = std::ranges::find_if(ordering->values, [&](const Cell& cell) {
        return is_lower_version(value, cell.text) || !is_version(value);
    });
    const auto lines = insert_values(*ordering, higher - ordering->values.begin(), {value}, "");
    return {{.description = fmt::format("add {} to the ordering of {} in {}", value, ordering->key,
                                        file.path()),
             .changes = {edit_lines(file, lines)},
             .where = finding.where,
             .chooses = !is_version(value)}};
}

/// Gives a migrator's rows the pinning's last value of each zipped key that it leaves out.
Edits add_missing_keys(const Scene& scene, const SourceFile& file, const std::string& beside) {
    const ConfigPtr config = config_on(scene.platform, file, scene.matrix);
    if (!config || !config->find(beside) || scene.platform.stages.empty()) return {};
    const Entry& lead = *config->find(beside);
    Strings keys = zip_of(scene.platform.stages.back().spec, beside);
    for (const Cell& key : config->migrator.additional_zip_keys) add_once(keys, key.text);
    const ZipTable known(scene.platform.stages.front().spec, keys);
    LineEdits lines;
    Strings added;
    for (const std::string& key : known.keys) {
        if (config->find(key)) continue;
        Strings values;
        for (const Cell& cell : lead.values) {
            const ZipRow* row = known.find(beside, cell.text);
            const bool paired = row != nullptr && row->contains(key);
            values.push_back(paired ? row->at(key).text : known.distinct(key).back().text);
        }
        std::ranges::move(append_values(file, key, values, selector_of(lead.span)),
                          std::back_inserter(lines));
        added.push_back(key + " " + values_in_words(values));
    }
    if (added.empty()) return {};
    return {{.description = fmt::format("add {} to {}", join_and(added), file.path()),
             .changes = {edit_lines(file, std::move(lines))},
             .where = {lead.span, beside},
             .chooses = true}};
}

Edits even_out_zip(const Scene& scene, const Finding& finding) {
    Edits edits = fill_column(scene, *finding.where.file, finding.where.mark);
    for (const Label& culprit : finding.culprits) {
        if (scene.migrator_of({"", culprit.origin()}) == nullptr) continue;
        std::ranges::move(add_missing_keys(scene, *culprit.file, top_key_of(culprit.origin()).text),
                          std::back_inserter(edits));
    }
    return edits;
}

/// A group whose keys another group zips already says nothing new.
Edits remove_covered_group(const Scene& scene, const Finding& finding) {
    const SourceFile& file = *finding.where.file;
    const ConfigPtr config = config_on(scene.platform, file, scene.matrix);
    if (!config || scene.platform.stages.empty()) return {};
    const ZipGroup* outer = scene.platform.stages.front().spec.group_of(finding.where.mark);
    const auto own = std::ranges::find_if(
        config->zip_groups, [&](const ZipGroup& group) { return group.has(finding.where.mark); });
    if (outer == nullptr || own == config->zip_groups.end() || !outer->covers(*own)) return {};
    LineEdits lines;
    if (config->zip_groups.size() == 1) {
        lines = remove_definition(top_key_of(finding.where.origin()).span);
    } else {
        for (const Cell& key : own->keys) lines.push_back({key.span.line, 1});
        const int above = own->keys[0].span.line - 1;
        if (trim(file.line(above).substr(0, file.line(above).find('#'))) == "-")
            lines.push_back({above, 1});
    }
    return {{.description = fmt::format("delete the zip_keys group of {} from {}",
                                        finding.where.mark, file.path()),
             .changes = {edit_lines(file, std::move(lines))},
             .where = finding.where}};
}

Edits respell_hyphens(const Finding& finding) {
    const Label& where = finding.where;
    const std::string key = replace_all(where.mark, "-", "_");
    return {
        {.description = fmt::format("write {} in {}", key, where.file->path()),
         .changes = {edit_lines(*where.file, {replace_in_line(where.origin(), where.mark, key)})},
         .where = where}};
}

Edits failure_edits(const Examination& examination, const Finding& finding,
                    const Strings& platforms) {
    if (!finding.where.file || platforms.empty()) return {};
    const Scene& scene = *examination.find(*Platform::parse(platforms.front()));
    const SourceFile& file = *finding.where.file;
    const std::string& key = finding.where.mark;
    if (finding.rule == "partial-zip-override")
        return complete_override(examination, file, key, platforms);
    if (finding.rule == "zip-length-mismatch") return even_out_zip(scene, finding);
    if (finding.rule == "ordering-misses-value") return extend_ordering(scene, finding);
    if (finding.rule == "migrator-missing-key") return add_missing_keys(scene, file, key);
    if (finding.rule == "overlapping-zip-groups") return remove_covered_group(scene, finding);
    if (finding.rule == "invalid-key-name") return respell_hyphens(finding);
    return {};
}

}  // namespace

void lint_render_failures(Examination& examination) {
    for (const Finding& finding : examination.matrix.findings()) {
        const bool is_fatal = finding.severity == Severity::Error;
        const auto cause = std::ranges::find_if(examination.faults, [&](const Fault& fault) {
            return fault.finding.rule == "flow-list-as-selector" &&
                   fault.finding.where.origin() == finding.where.origin();
        });
        if (is_fatal && cause != examination.faults.end()) {
            cause->is_fatal = true;
            cause->finding.severity = Severity::Error;
            cause->finding.notes.push_back("conda-smithy fails on it: " + finding.message);
            continue;
        }
        Fault fault{.finding = finding, .is_fatal = is_fatal};
        if (is_fatal) {
            fault.keys = {finding.where.mark};
            fault.edits = [&examination, finding](const Strings& platforms) {
                return failure_edits(examination, finding, platforms);
            };
        }
        examination.add(std::move(fault));
    }
}

}  // namespace varsolve
