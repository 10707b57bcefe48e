#include <fmt/core.h>

#include "base/spelling.hpp"
#include "edit/config_text.hpp"
#include "lint/rules/lints.hpp"

namespace varsolve {
namespace {

/// The keys that would reach the recipe: those in its jobs, and those of its unpinned requirements.
std::set<std::string> keys_that_count(const Scene& scene) {
    std::set<std::string> keys{"zip_keys", "pin_run_as_build"};
    for (const Job& job : scene.platform.jobs) {
        for (const auto& column : job.values) keys.insert(column.first);
    }
    for (const Build& build : scene.platform.recipe.builds) {
        for (const Requirement& requirement : build.requirements) {
            if (requirement.section != Requirement::Section::Run && requirement.constraint.empty())
                keys.insert(requirement.key());
        }
    }
    if (!scene.matrix.inputs.recipe) {
        for (const Entry* entry : scene.platform.stages.front().spec.entries())
            keys.insert(entry->key);
    }
    return keys;
}

void report_spelling(Examination& examination, const Scene& scene, const ConfigFile& file,
                     const Entry& entry, const std::set<std::string>& known) {
    const Inputs& inputs = scene.matrix.inputs;
    for (const std::string& key : known) {
        const bool is_same = same_but_for_punctuation(entry.key, key);
        if (key == entry.key || (!is_same && !one_slip_apart(entry.key, key)) || file.find(key))
            continue;
        if (inputs.pinning && !definitions_of(*inputs.pinning->config, entry.key).empty()) return;
        if (!is_same && inputs.recipe && recipe_mentions(inputs, entry.key)) return;
        Fault fault{
            .finding = {.rule = "misspelled-key",
                        .severity = is_same ? Severity::Error : Severity::Warning,
                        .message = fmt::format("the key {} in {} matches nothing, so {} does not "
                                               "get {}",
                                               entry.key, file.source->name(), key,
                                               values_in_words(texts(entry.values))),
                        .where = {entry.span, "", "did you mean " + key + "?"}},
            .keys = {key, entry.key}};
        if (const Entry* real = scene.spec().find(key))
            fault.finding.notes = {fmt::format("{} stays at {}, from {}", key,
                                               values_in_words(texts(real->values)),
                                               real->span.str())};
        fault.edits = [&entry, key, is_same](const Strings&) -> Edits {
            const SourceFile& source = *entry.span.file;
            return {{.description = fmt::format("write {} in {}", key, source.path()),
                     .changes = {edit_lines(source, {replace_in_line(entry.span, "", key)})},
                     .chooses = !is_same,
                     .narrows = true}};
        };
        return examination.add(scene, std::move(fault));
    }
}

/// The pinning keeps the key off this platform with selectors, and the migrator has none.
void report_stray_key(Examination& examination, const Scene& scene, const Entry& entry) {
    const auto& pinning = scene.matrix.inputs.pinning;
    const auto is_selected = [](const Cell& cell) { return !selector_of(cell.span).empty(); };
    if (!pinning || !scene.builds(entry.key) || !selector_of(entry.span).empty() ||
        std::ranges::any_of(entry.values, is_selected))
        return;
    const std::vector<int> lines = definitions_of(*pinning->config, entry.key);
    if (lines.empty()) return;
    examination.add(
        scene,
        {.finding = {.rule = "migrator-unknown-key",
                     .severity = entry.values.size() > 1 ? Severity::Warning : Severity::Note,
                     .message = fmt::format("{} sets {} to {} on a platform where the pinning has "
                                            "no such key",
                                            file_name(entry.span), entry.key,
                                            values_in_words(texts(entry.values))),
                     .where = {entry.span, "", "no selector"},
                     .culprits = {{{pinning->config.get(), lines[0]},
                                   entry.key,
                                   "defined for other platforms only"}},
                     .notes = {"give the migrator's lines the pinning's selectors"}},
         .keys = {entry.key}});
}

}  // namespace

void lint_unknown_keys(Examination& examination, const Scene& scene) {
    if (scene.matrix.inputs.recipe && scene.platform.jobs.empty()) return;
    std::optional<std::set<std::string>> known;
    const auto& stages = scene.platform.stages;
    for (std::size_t i = 0; i < stages.size(); ++i) {
        if (stages[i].kind == Stage::Kind::Pinning) continue;
        for (const EntryPtr& entry : stages[i].file->entries) {
            if (i > 0 && stages[i - 1].spec.find(entry->key) != nullptr) continue;
            if (stages[i].kind == Stage::Kind::Migrator && !stages[i].file->migrator.operation)
                report_stray_key(examination, scene, *entry);
            if (scene.matrix.inputs.recipe && examination.uses(entry->key)) continue;
            if (!known) known = keys_that_count(scene);
            report_spelling(examination, scene, *stages[i].file, *entry, *known);
        }
    }
}

}  // namespace varsolve
