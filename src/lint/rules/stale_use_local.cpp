#include "lint/rule.hpp"

namespace varsolve::rules::stale_use_local {

/// A value of the feedstock's copy that is built, and the newer one that it keeps out.
struct Lag {
    std::string key;
    Cell own;
    Cell newer;
};

/// An ordering that ranks the older value above the newer was written with the newer in mind.
bool is_held_back(const MigratorStep& step, const Cell& own, const Cell& newer) {
    const Entry* ordering = step.file->migrator.ordering_of(step.main_key);
    if (ordering == nullptr) return false;
    const Cell* low = find_cell(ordering->values, newer.text);
    const Cell* high = find_cell(ordering->values, own.text);
    return low != nullptr && high != nullptr && low < high;
}

/// `theirs` are the pinning's values of the key: its migrator's, or with that gone its config's.
std::optional<Lag> find_lag(const MigratorStep& step, const Cells& theirs) {
    const Cells last = ZipTable(step.platform.spec(), {step.main_key}).distinct(step.main_key);
    for (const Cell& own : last) {
        if (own.span.file != step.file->source || !step.platform.builds(step.main_key, own.text) ||
            find_cell(theirs, own.text) != nullptr)
            continue;
        const auto is_not_newer = [&](const Cell& cell) {
            return is_version(cell.text) && !is_lower_version(own.text, cell.text);
        };
        const auto newer = std::ranges::find_if(
            theirs, [&](const Cell& cell) { return is_lower_version(own.text, cell.text); });
        if (newer != theirs.end() && std::ranges::none_of(theirs, is_not_newer) &&
            !is_held_back(step, own, *newer))
            return Lag{step.main_key, own, *newer};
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

void check_platform(const RenderedPlatform& platform) {
    const auto& pinning = platform.inputs.pinning;
    if (!pinning || !pinning->has_migrations) return;
    std::set<const ConfigFile*> done;
    for (const MigratorStep& step : platform.steps()) {
        const MigratorChoice* choice = platform.matrix.choice_of(step.file->source);
        if (choice == nullptr || choice->applied != choice->local || done.contains(step.file))
            continue;
        const auto& use_local = choice->local->attached<MigratorHeader>().use_local;
        if (!use_local) continue;
        const ConfigPtr open =
            choice->global ? platform.matrix.config_on(platform.render, *choice->global) : nullptr;
        const ZipTable theirs =
            open ? ZipTable(*open, {step.main_key})
                 : ZipTable(platform.render.stages.front().spec, {step.main_key});
        const auto lag = find_lag(step, theirs.distinct(step.main_key));
        if (!lag) continue;
        done.insert(step.file);
        Fault& fault = platform.report(
            "use_local", use_local->span,
            fmt::format("use_local keeps {} at {} {}, while {} has moved on to {}", step.name(),
                        lag->key, lag->own.text,
                        open ? "the pinning's copy" : "the pinning, without that migration,",
                        lag->newer.text));
        fault.culprits = {{lag->own.span, "still built"}, {lag->newer.span, "the pinning's value"}};
        for (const EntryPtr& entry : step.file->entries) fault.keys.push_back(entry->key);
        fault.edits = [choice](const Strings&) { return catch_up(*choice); };
        fault.is_advice = true;
    }
}

extern const Rule rule{
    .name = "stale-use-local",
    .severity = Severity::Warning,
    .summary = "A use_local migrator holds a value that the pinning has left behind.",
    .page = R"(
For example, the feedstock's copy has `hdf5` 1.13, and the pinning's has 1.14. An `ordering` that
ranks the older value last shows that it is meant, and raises nothing.

Take the pinning's copy, or delete the file if the migration is finished.)",
    .check_platform = check_platform};

}  // namespace varsolve::rules::stale_use_local
