#include <fmt/core.h>

#include "edit/migrator_edits.hpp"
#include "edit/zip_edits.hpp"
#include "lint/rules/lints.hpp"

namespace varsolve {
namespace {

/// A value of the feedstock's copy that is built, and the newer one that it keeps out.
struct Lag {
    std::string key;
    Cell own;
    Cell newer;
};

/// An ordering that ranks the older value above the newer was written with the newer in mind.
bool is_held_back(const MigratorStep& step, const Cell& own, const Cell& newer) {
    const Entry* ordering = step.file->migrator.ordering_of(step.lead);
    if (ordering == nullptr) return false;
    const Cell* low = find_cell(ordering->values, newer.text);
    const Cell* high = find_cell(ordering->values, own.text);
    return low != nullptr && high != nullptr && low < high;
}

/// `theirs` are the pinning's values of the key: its migrator's, or with that gone its config's.
std::optional<Lag> find_lag(const Scene& scene, const MigratorStep& step, const Cells& theirs) {
    const Cells last = ZipTable(scene.spec(), {step.lead}).distinct(step.lead);
    for (const Cell& own : last) {
        if (own.span.file != step.file->source || !scene.builds(step.lead, own.text) ||
            find_cell(theirs, own.text) != nullptr)
            continue;
        const auto is_not_newer = [&](const Cell& cell) {
            return is_version(cell.text) && !is_lower_version(own.text, cell.text);
        };
        const auto newer = std::ranges::find_if(
            theirs, [&](const Cell& cell) { return is_lower_version(own.text, cell.text); });
        if (newer != theirs.end() && std::ranges::none_of(theirs, is_not_newer) &&
            !is_held_back(step, own, *newer))
            return Lag{step.lead, own, *newer};
    }
    return std::nullopt;
}

Edits catch_up(const MigratorChoice& choice) {
    const SourceFile& local = *choice.local;
    if (!choice.global) {
        return {{.description = "delete " + local.path(),
                 .changes = {{choice.local, nullptr}},
                 .chooses = true}};
    }
    const FilePtr copy = SourceFile::make(local.path(), choice.global->bytes(), local.owner());
    return {{.description = fmt::format("replace {} by the pinning's copy", local.path()),
             .changes = {{choice.local, copy}},
             .chooses = true}};
}

}  // namespace

void lint_stale_migrators(Examination& examination, const Scene& scene) {
    const auto& pinning = scene.matrix.inputs.pinning;
    if (!pinning || !pinning->has_migrations) return;
    std::set<const ConfigFile*> done;
    for (const MigratorStep& step : scene.steps()) {
        const MigratorChoice* choice = choice_of(scene.matrix, step.file->source);
        if (choice == nullptr || choice->applied != choice->local || done.contains(step.file))
            continue;
        const auto& use_local = choice->local->attached<MigratorHeader>().use_local;
        const ConfigPtr open =
            choice->global ? config_on(scene.platform, *choice->global, scene.matrix) : nullptr;
        const ZipTable theirs = open ? ZipTable(*open, {step.lead})
                                     : ZipTable(scene.platform.stages.front().spec, {step.lead});
        const auto lag =
            use_local ? find_lag(scene, step, theirs.distinct(step.lead)) : std::nullopt;
        if (!lag) continue;
        done.insert(step.file);
        Strings keys;
        for (const EntryPtr& entry : step.file->entries) keys.push_back(entry->key);
        examination.add(
            scene,
            {.finding = {.rule = "stale-use-local",
                         .severity = Severity::Warning,
                         .message = fmt::format(
                             "use_local keeps {} at {} {}, while {} has moved on to {}",
                             choice->local->name(), lag->key, lag->own.text,
                             open ? "the pinning's copy" : "the pinning, without that migration,",
                             lag->newer.text),
                         .where = {use_local->span, "use_local"},
                         .culprits = {{lag->own.span, "", "still built"},
                                      {lag->newer.span, "", "the pinning's value"}}},
             .keys = std::move(keys),
             .edits = [choice](const Strings&) { return catch_up(*choice); },
             .is_advice = true});
    }
}

}  // namespace varsolve
