#include "edit/proposals.hpp"
#include "lint/rule.hpp"
#include "syntax/yaml/as_written.hpp"
#include "syntax/yaml/outline.hpp"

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

/// A copy that has the newer value for other platforms holds this one back on purpose.
bool has_elsewhere(const SourceFile& copy, const Lag& lag) {
    bool found = false;
    for (const auto* definition : AsWritten::of(copy).definitions(lag.key)) {
        for (const YamlNode* item : definition->value->as_list())
            found = found || item->text == lag.newer.text;
    }
    return found;
}

/// The lines of the pinning's copy that the feedstock's lacks, outside `__migrator`.
std::vector<Label> missing_lines(const SourceFile& local, const SourceFile& global) {
    constexpr std::size_t kMostLines = 4;
    const auto meaning = [](const OutlineLine& line) {
        return fmt::format("{} {}", line.path(),
                           replace_all(replace_all(line.content, "'", ""), "\"", ""));
    };
    std::multiset<std::string> own;
    for (const OutlineLine& line : Outline::of(local).lines()) own.insert(meaning(line));
    std::vector<Label> lines;
    for (const OutlineLine& line : Outline::of(global).lines()) {
        if (own.extract(meaning(line)).empty() && lines.size() < kMostLines &&
            line.path() != "__migrator")
            lines.emplace_back(Span::of(global, line.number, line.content),
                               "only in the pinning's copy");
    }
    return lines;
}

/// Tells each failure that goes away with the copy so.
void blame_failures(Linter& linter, const MigratorChoice& choice, const Cell& use_local) {
    const Edit edit = take_pinnings_copy(choice);
    const Matrix without = render_variants(linter.inputs.with(edit.changes));
    const auto is_mended = [&](const std::string& name) {
        return linter.matrix.find(name)->space == nullptr && without.find(name) != nullptr &&
               !without.find(name)->failure;
    };
    for (Fault& fault : linter.faults) {
        if (!fault.is_fatal || fault.platforms.empty() ||
            !std::ranges::all_of(fault.platforms, is_mended))
            continue;
        fault.add_culprit({use_local.span, "keeps the feedstock's copy"});
        if (choice.global) append(fault.culprits, missing_lines(*choice.local, *choice.global));
        fault.notes.push_back(fmt::format(
            "use_local keeps this {}; {}", choice.local->name(),
            choice.global
                ? "the pinning's copy does not fail here"
                : "the pinning has no such migration, and nothing fails here without it"));
        fault.edits = [own = fault.edits, edit](const Strings& platforms) {
            Edits edits = own ? own(platforms) : Edits{};
            append(edits, as_guesses({edit}));
            return edits;
        };
    }
}

void check(Linter& linter) {
    // Each costs a render of the variants.
    constexpr int kMostCopies = 4;
    const auto& pinning = linter.inputs.pinning;
    if (!pinning || !pinning->has_migrations || !linter.matrix.failed()) return;
    int tried = 0;
    for (const MigratorChoice& choice : linter.matrix.migrators) {
        const auto& use_local = choice.local->attached<MigratorHeader>().use_local;
        if (use_local && choice.applied == choice.local && ++tried <= kMostCopies)
            blame_failures(linter, choice, *use_local);
    }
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
        if (!lag || has_elsewhere(*choice->local, *lag)) continue;
        done.insert(step.file);
        Fault& fault = platform.report(
            "use_local", use_local->span,
            fmt::format("use_local keeps {} at {} {}, while {} has moved on to {}", step.name(),
                        lag->key, lag->own.text,
                        open ? "the pinning's copy" : "the pinning, without that migration,",
                        lag->newer.text));
        fault.culprits = {{lag->own.span, "still built"}, {lag->newer.span, "the pinning's value"}};
        for (const EntryPtr& entry : step.file->entries) fault.keys.push_back(entry->key);
        fault.edits = [choice](const Strings&) { return Edits{take_pinnings_copy(*choice)}; };
        fault.is_advice = true;
    }
}

extern const Rule rule{
    .name = "stale-use-local",
    .severity = Severity::Warning,
    .summary = "A use_local migrator holds a value that the pinning has left behind.",
    .page = R"(
For example, the feedstock's copy has `hdf5` 1.13, and the pinning's has 1.14. It is meant, and raises
nothing, if an `ordering` ranks the older value last or the copy has the newer one for other
platforms. Where such a copy makes the rerender fail, that finding says so.

Take the pinning's copy, or delete the file if the migration is finished.)",
    .check = check,
    .check_platform = check_platform};

}  // namespace varsolve::rules::stale_use_local
