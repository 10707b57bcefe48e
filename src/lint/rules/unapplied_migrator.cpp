#include <fmt/core.h>

#include "edit/migrator_edits.hpp"
#include "edit/zip_edits.hpp"
#include "lint/rules/lints.hpp"

namespace varsolve {
namespace {

bool has_release(const Cells& cells, std::string_view value) {
    return std::ranges::any_of(cells,
                               [&](const Cell& cell) { return is_same_release(cell.text, value); });
}

/// What the feedstock's copy asks for, and the recipe does not get.
struct Unmet {
    Strings keys;
    std::vector<WantedRow> rows;
    /// Whether one of them is newer than every value that the key has.
    bool is_ahead = false;
    /// Whether the pinning's copy builds another version in the place of one.
    bool is_swapped = false;

    std::string in_words() const {
        std::vector<WantedRow> first;
        std::ranges::copy_if(rows, std::back_inserter(first),
                             [&](const WantedRow& row) { return row.lead == rows[0].lead; });
        return rows[0].lead + " " + values_in_words(first);
    }
};

Unmet unmet_values(const Scene& scene, const ConfigFile& copy, const ConfigFile* applied) {
    Unmet unmet;
    const auto& operation = copy.migrator.operation;
    if (operation && operation->text == "key_remove") return unmet;
    std::set<std::string> done;
    for (const EntryPtr& entry : copy.entries) {
        unmet.keys.push_back(entry->key);
        // The pinning takes a migration's pre-release channel away once the release is out.
        if (!scene.uses(entry->key) || entry->key == "channel_sources") continue;
        const ZipTable table(copy, zip_of(scene.spec(), entry->key));
        const std::string lead = scene.lead_of(table);
        if (!done.insert(lead).second) continue;
        const Cells current = ZipTable(scene.spec(), {lead}).distinct(lead);
        const ZipTable theirs = applied != nullptr ? ZipTable(*applied, {lead}) : ZipTable();
        for (const ZipRow& row : table.rows) {
            if (!row.contains(lead)) continue;
            const std::string& value = row.at(lead).text;
            if (has_release(current, value) || theirs.find(lead, value) != nullptr) continue;
            const auto is_past = [&](const Cell& cell) {
                return !is_version(cell.text) || is_lower_version(cell.text, value);
            };
            const bool is_ahead = is_version(value) && std::ranges::all_of(current, is_past) &&
                                  std::ranges::none_of(current, [&](const Cell& cell) {
                                      return value.starts_with(cell.text + ".");
                                  });
            // With the pinning past it, only a copy that the pinning still has open can matter.
            if (!is_ahead && !choice_of(scene.matrix, copy.source)->global) continue;
            const auto wanted = scene.want(row, lead);
            if (!wanted) continue;
            unmet.rows.push_back(*wanted);
            unmet.is_ahead = unmet.is_ahead || is_ahead;
            unmet.is_swapped = unmet.is_swapped ||
                               std::ranges::any_of(theirs.distinct(lead), [&](const Cell& cell) {
                                   return !has_release(table.distinct(lead), cell.text) &&
                                          scene.builds(lead, cell.text);
                               });
        }
    }
    return unmet;
}

Edit use_own_copy(const SourceFile& local) {
    return {.description = fmt::format("add `use_local: true` to {}", local.path()),
            .changes = {edit_lines(local, add_use_local(local))},
            .chooses = true};
}

/// Whether the feedstock's copy is the pinning's with lines added, as after an edit by hand.
bool only_adds_lines(const SourceFile& local, const SourceFile& global) {
    auto next = local.lines().begin();
    for (const std::string_view line : global.lines()) {
        if (trim(line).empty()) continue;
        next = std::find_if(next, local.lines().end(),
                            [&](std::string_view own) { return trim(own) == trim(line); });
        if (next == local.lines().end()) return false;
        ++next;
    }
    return true;
}

void word_replaced(Fault& fault, const MigratorChoice& choice, const Unmet& unmet) {
    Finding& finding = fault.finding;
    finding.rule = "migrator-replaced";
    // Most copies differ only because the pinning's has since retired its oldest rows.
    const bool is_edited =
        unmet.is_ahead || unmet.is_swapped || only_adds_lines(*choice.local, *choice.global);
    finding.severity = is_edited ? Severity::Warning : Severity::Note;
    finding.message = fmt::format(
        "the pinning's {} applies in place of the feedstock's different copy, so {} will not be "
        "built",
        choice.local->name(), unmet.in_words());
    finding.culprits = {{choice.global->attached<MigratorHeader>().timestamp->span, "",
                         "same migrator_ts and migration_number"}};
    finding.notes = {"an edit to a migrator counts only with `use_local: true`"};
    fault.edits = [&choice](const Strings&) { return Edits{use_own_copy(*choice.local)}; };
}

void word_retimed(Fault& fault, const MigratorChoice& choice, const Unmet& unmet) {
    const Cell own = *choice.local->attached<MigratorHeader>().timestamp;
    const auto& theirs = choice.global->attached<MigratorHeader>().timestamp;
    Finding& finding = fault.finding;
    finding.rule = "migrator-timestamp-mismatch";
    finding.message = fmt::format(
        "migrator_ts of {} is {} here and {} in the pinning, so a rerender deletes it and {} will "
        "not be built",
        choice.local->name(), own.text, theirs ? theirs->text : "missing", unmet.in_words());
    finding.culprits = {finding.where};
    finding.where = {own.span, "", "counts as finished"};
    if (!theirs) return;
    finding.culprits.emplace_back(theirs->span, "", "the migration is still open");
    fault.edits = [own, time = theirs->text](const Strings&) -> Edits {
        const SourceFile& file = *own.span.file;
        return {{.description = fmt::format("set migrator_ts to {} in {}", time, file.path()),
                 .changes = {edit_lines(file, {replace_in_line(own.span, "", time)})}}};
    };
}

void word_dropped(Fault& fault, const MigratorChoice& choice, const Unmet& unmet,
                  const Pinning& pinning) {
    const SourceFile& local = *choice.local;
    Finding& finding = fault.finding;
    finding.rule = "migrator-not-in-pinning";
    finding.severity = Severity::Warning;
    finding.message =
        fmt::format("the pinning has no {}, so a rerender deletes it and {} will not be built",
                    local.name(), unmet.in_words());
    finding.notes = {
        "a migrator of the feedstock's own needs `use_local: true`; if the pinning is "
        "older than the migrator, update it"};
    fault.edits = [&local](const Strings&) { return Edits{use_own_copy(local)}; };
    const std::string& time = local.attached<MigratorHeader>().timestamp->text;
    for (const FilePtr& file : pinning.migrators) {
        const std::size_t at = find_word(file->text(), time);
        if (at == std::string::npos || !has_text(file->text(), unmet.rows[0].lead)) continue;
        finding.notes = {fmt::format("the pinning's {} has the same migrator_ts", file->name())};
        const std::string path =
            local.path().substr(0, local.path().size() - local.name().size()).append(file->name());
        fault.edits = [&choice, path](const Strings&) -> Edits {
            const FilePtr renamed = SourceFile::make(path, choice.local->bytes(), Owner::Feedstock);
            return {{.description = fmt::format("rename {} to {}", choice.local->path(), path),
                     .changes = {{choice.local, nullptr}, {nullptr, renamed}}}};
        };
    }
}

}  // namespace

void lint_unapplied_migrators(Examination& examination, const Scene& scene) {
    for (const MigratorChoice& choice : scene.matrix.migrators) {
        if (choice.applied && choice.applied->text() == choice.local->text()) continue;
        const ConfigPtr copy = config_on(scene.platform, *choice.local, scene.matrix);
        if (!copy) continue;
        const ConfigPtr applied =
            choice.applied ? config_on(scene.platform, *choice.applied, scene.matrix) : nullptr;
        const Unmet unmet = unmet_values(scene, *copy, applied.get());
        if (unmet.rows.empty()) continue;
        const Cell& asked = unmet.rows[0].cell();
        Fault fault{.finding = {.where = {asked.span, "", "asked for here"}},
                    .keys = unmet.keys,
                    .wanted = unmet.rows};
        if (choice.applied) {
            word_replaced(fault, choice, unmet);
        } else if (choice.global) {
            word_retimed(fault, choice, unmet);
        } else {
            word_dropped(fault, choice, unmet, *scene.matrix.inputs.pinning);
        }
        examination.add(scene, std::move(fault));
    }
}

}  // namespace varsolve
