#include <fmt/core.h>

#include "edit/config_text.hpp"
#include "lint/rules/lints.hpp"

namespace varsolve {
namespace {

/// An earlier definition of a key, and the last one in the same file.
struct Repeat {
    const Entry* earlier;
    const Entry* last;
};

using Repeats = std::vector<Repeat>;

std::string lines_in_words(const Repeats& repeats, const Entry* Repeat::*side) {
    std::set<int> lines;
    for (const Repeat& repeat : repeats) {
        for (const LineEdit& edit : remove_definition((repeat.*side)->span))
            lines.insert(edit.line);
    }
    const Span first{repeats[0].last->span.file, *lines.begin()};
    return lines.size() > 1 ? fmt::format("{}-{}", first.str(), *lines.rbegin()) : first.str();
}

Edit delete_definitions(const Repeats& repeats, const Entry* Repeat::*side) {
    LineEdits lines;
    Strings keys;
    Span first = (repeats[0].*side)->span;
    for (const Repeat& repeat : repeats) {
        const Entry& entry = *(repeat.*side);
        std::ranges::move(remove_definition(entry.span), std::back_inserter(lines));
        keys.push_back(entry.key);
        first.line = std::min(first.line, entry.span.line);
    }
    return {.description = fmt::format("delete the {} {} at {}",
                                       side == &Repeat::last ? "repeated" : "earlier",
                                       join_and(keys), lines_in_words(repeats, side)),
            .changes = {edit_lines(*first.file, std::move(lines))},
            .where = first};
}

Edit merge_definitions(const Repeats& repeats) {
    const SourceFile& file = *repeats[0].last->span.file;
    LineEdits edits;
    for (const auto& [earlier, last] : repeats) {
        const std::vector<int> kept = value_lines(earlier->span);
        if (kept.empty()) continue;
        const std::vector<int> moved = value_lines(last->span);
        LineEdit added{kept.back() + 1};
        for (const int line : moved) {
            const std::size_t own = indent_of(file.line(moved[0])).size();
            const std::string_view text = file.line(line);
            added.inserted.push_back(
                fmt::format("{}{}", indent_of(file.line(kept[0])),
                            text.substr(std::min(own, indent_of(text).size()))));
        }
        if (selector_of(earlier->span) != selector_of(last->span))
            edits.push_back({earlier->span.line, 1, {reselected(earlier->span, "")}});
        edits.push_back(std::move(added));
        std::ranges::move(remove_definition(last->span), std::back_inserter(edits));
    }
    return {.description = fmt::format("move the values at {} into the earlier lists",
                                       lines_in_words(repeats, &Repeat::last)),
            .changes = {edit_lines(file, std::move(edits))},
            .where = repeats[0].last->span};
}

/// The repeats of a file, by the axis and by which definition of each key they are.
std::vector<Repeats> repeated_blocks(const ConfigFile& file, const VariantSpec& spec) {
    std::map<std::pair<std::string, int>, Repeats> blocks;
    std::map<std::string_view, int> seen;
    for (const EntryPtr& earlier : file.shadowed) {
        const Entry* last = file.find(earlier->key).get();
        for (const EntryPtr& emptied : file.emptied) {
            if (emptied->key == earlier->key) last = emptied.get();
        }
        if (last == nullptr || earlier->values.empty()) continue;
        blocks[{zip_of(spec, earlier->key)[0], seen[earlier->key]++}].push_back(
            {earlier.get(), last});
    }
    std::vector<Repeats> result;
    for (auto& [axis, repeats] : blocks) result.push_back(std::move(repeats));
    return result;
}

void report_block(Examination& examination, const Scene& scene, const Repeats& repeats) {
    std::vector<const Entry*> entries;
    for (const Repeat& repeat : repeats) entries.push_back(repeat.earlier);
    const ZipTable table(entries);
    std::string lead = scene.lead_of(table);
    const bool is_used = !lead.empty();
    if (!is_used) lead = table.keys[0];
    const auto& [earlier, last] = *std::ranges::find_if(
        repeats, [&](const Repeat& repeat) { return repeat.earlier->key == lead; });

    // One value that gives way to another under a narrower selector is a deliberate override.
    const bool is_list = table.distinct(lead).size() > 1 || last->values.empty();
    Fault fault{.keys = zip_of(scene.spec(), lead)};
    std::vector<WantedRow> lost;
    for (const ZipRow& row : is_used&& is_list ? table.rows : std::vector<ZipRow>{}) {
        const auto wanted = scene.want(row, lead);
        if (!wanted) continue;
        fault.wanted.push_back(*wanted);
        if (!scene.builds(lead, wanted->cell().text)) lost.push_back(*wanted);
    }
    const bool differs = std::ranges::any_of(repeats, [&](const Repeat& repeat) {
        return scene.builds(repeat.last->key) && !repeat.last->values.empty() &&
               texts(repeat.earlier->values) != texts(repeat.last->values) &&
               (is_list || selector_of(repeat.earlier->values[0].span) ==
                               selector_of(repeat.last->values[0].span));
    });
    if (lost.empty() && !differs && scene.platform.jobs.empty() && scene.matrix.inputs.recipe)
        return;

    const std::string subject =
        fmt::format("{} defines {} more than once", file_name(last->span), lead);
    fault.finding = {.rule = "repeated-key",
                     .severity = differs ? Severity::Warning : Severity::Note,
                     .message = subject + ", and only the last definition counts",
                     .where = {last->span, lead, "this definition replaces the earlier one"},
                     .culprits = {{last->span, lead}, {earlier->span, lead, "replaced"}}};
    if (!lost.empty()) {
        fault.finding.severity = Severity::Error;
        fault.finding.message =
            fmt::format("{}, so {} will not be built", subject, values_in_words(lost));
    } else {
        fault.wanted.clear();
    }
    if (last->values.empty())
        fault.finding.notes.emplace_back("the key's line counts even where it has no value left");
    if (repeats.size() > 1)
        fault.finding.notes.push_back("the block repeats " + join_and(table.keys));
    fault.edits = [repeats, restores = !lost.empty()](const Strings&) -> Edits {
        if (restores)
            return {delete_definitions(repeats, &Repeat::last), merge_definitions(repeats)};
        return {delete_definitions(repeats, &Repeat::earlier)};
    };
    examination.add(scene, std::move(fault));
}

/// zip_keys and pin_run_as_build have no rows of their own.
void report_tables(Examination& examination, const Scene& scene, const ConfigFile& file) {
    for (const EntryPtr& earlier : file.shadowed) {
        if (!is_one_of(earlier->key, {"zip_keys", "pin_run_as_build"}) || earlier->values.empty())
            continue;
        const Span last{file.source, definitions_of(*file.source, earlier->key).back()};
        const bool holds = std::ranges::all_of(earlier->values, [&](const Cell& cell) {
            return !scene.builds(cell.text) ||
                   (earlier->key == "zip_keys" ? scene.spec().group_of(cell.text) != nullptr
                                               : scene.spec().pin_run_as_build.contains(cell.text));
        });
        if (holds) continue;
        const auto edits = [earlier, last](const Strings&) {
            const Entry later{earlier->key, last};
            Edit edit = merge_definitions({{earlier.get(), &later}});
            edit.narrows = true;
            return Edits{edit};
        };
        examination.add(
            scene,
            {.finding = {.rule = "repeated-key",
                         .severity = Severity::Error,
                         .message = fmt::format("{} defines {} more than once, so the entry of {} "
                                                "is lost",
                                                file.source->name(), earlier->key,
                                                values_in_words(texts(earlier->values))),
                         .where = {last, earlier->key, "this definition replaces the earlier one"},
                         .culprits = {{earlier->span, "", "replaced"}}},
             .keys = texts(earlier->values),
             .edits = edits});
    }
}

}  // namespace

void lint_repeated_keys(Examination& examination, const Scene& scene) {
    for (const Stage& stage : scene.platform.stages) {
        if (stage.kind == Stage::Kind::Pinning || stage.file->shadowed.empty()) continue;
        for (const Repeats& repeats : repeated_blocks(*stage.file, stage.spec))
            report_block(examination, scene, repeats);
        report_tables(examination, scene, *stage.file);
    }
}

}  // namespace varsolve
