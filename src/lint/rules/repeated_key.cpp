#include "edit/proposals.hpp"
#include "lint/rule.hpp"

namespace varsolve::rules::repeated_key {

/// An earlier definition of a key, and the last one in the same file.
struct Repeat {
    const Entry* earlier;
    Span last;
    /// Empty where selectors have left the last definition no value.
    Cells kept;
};
using Repeats = std::vector<Repeat>;

Span key_of(const Repeat& repeat, bool last) { return last ? repeat.last : repeat.earlier->span; }

TextEdits removal(const Repeats& repeats, bool last) {
    TextEdits lines;
    for (const Repeat& repeat : repeats) append(lines, remove_definition(key_of(repeat, last)));
    return lines;
}

std::string lines_in_words(const TextEdits& lines) {
    const auto [first, last] =
        std::ranges::minmax(lines, {}, [](const TextEdit& edit) { return edit.span.line; });
    return first.span.str() +
           (last.span.line > first.span.line ? fmt::format("-{}", last.span.line) : "");
}

Edit delete_definitions(const Repeats& repeats, bool last) {
    Strings keys;
    Span first = key_of(repeats[0], last);
    for (const Repeat& repeat : repeats) {
        keys.push_back(repeat.earlier->key);
        if (key_of(repeat, last).line < first.line) first = key_of(repeat, last);
    }
    const TextEdits lines = removal(repeats, last);
    Edit edit{.description = fmt::format("delete the {} {} at {}", last ? "repeated" : "earlier",
                                         join_and(keys), lines_in_words(lines)),
              .changes = {apply_edits(*first.file, lines)},
              .where = first,
              .undoes_slip = last};
    for (const Repeat& repeat : repeats) {
        const Cells& earlier = repeat.earlier->values;
        for (const Cell& cell : last ? repeat.kept : earlier) {
            if (find_cell(last ? earlier : repeat.kept, cell.text) == nullptr)
                edit.deletes.emplace_back(repeat.earlier->key, cell.text);
        }
    }
    return edit;
}

Edit merge_definitions(const Repeats& repeats) {
    const SourceFile& file = *repeats[0].last.file;
    TextEdits edits;
    for (const Repeat& repeat : repeats) {
        const Span earlier = repeat.earlier->span;
        const std::vector<int> kept = value_lines(earlier);
        if (kept.empty()) continue;
        const std::vector<int> moved = value_lines(repeat.last);
        Strings added;
        for (const int line : moved) {
            const std::size_t own =
                std::min(indent_of({&file, moved[0]}).size(), indent_of({&file, line}).size());
            added.push_back(indent_of({&file, kept[0]}).append(file.line(line).substr(own)));
        }
        if (selector_of(earlier) != selector_of(repeat.last))
            edits.push_back(TextEdit::replace_line(file, earlier.line, {reselected(earlier, "")}));
        edits.push_back(TextEdit::insert_lines(file, kept.back() + 1, added));
        append(edits, remove_definition(repeat.last));
    }
    return {.description = fmt::format("move the values at {} into the earlier lists",
                                       lines_in_words(removal(repeats, true))),
            .changes = {apply_edits(file, std::move(edits))},
            .where = repeats[0].last,
            .undoes_slip = true};
}

Fault& report_repeat(Linter& linter, const Platform& platform, const Repeat& repeat,
                     const std::string& effect) {
    const std::string& key = repeat.earlier->key;
    const std::string file = repeat.last.file_name();
    Fault& fault =
        linter.report(key, {repeat.last, "this definition replaces the earlier one"},
                      fmt::format("{} defines {} more than once, {}", file, key, effect));
    fault.platforms = {platform.str()};
    fault.culprits = {{repeat.earlier->span, "replaced"}};
    return fault;
}

/// `repeats` are keys of one zip, or a lone key.
void check_block(const RenderedPlatform& platform, const Repeats& repeats) {
    std::vector<const Entry*> entries;
    for (const Repeat& repeat : repeats) entries.push_back(repeat.earlier);
    const ZipTable table(entries);
    const std::string used = platform.main_key_of(table);
    const std::string key = used.empty() ? table.keys[0] : used;
    const Repeat& shown = repeats[std::ranges::find(table.keys, key) - table.keys.begin()];
    // One value that gives way to another under a narrower selector is a deliberate override.
    const bool is_list = table.distinct(key).size() > 1 || shown.kept.empty();
    WantedBuilds wanted;
    WantedBuilds lost;
    for (const Row& row : !used.empty() && is_list ? table.rows : std::vector<Row>{}) {
        const auto build = platform.want(row, key);
        if (build) wanted.push_back(*build);
        if (build && !platform.builds(key, build->cell().text)) lost.push_back(*build);
    }
    const bool differs = std::ranges::any_of(repeats, [&](const Repeat& repeat) {
        const Cells& earlier = repeat.earlier->values;
        if (!platform.builds(repeat.earlier->key) ||
            platform.spec().find(repeat.earlier->key) == nullptr)
            return false;
        // With no value left, the key falls back on the pinning's.
        if (repeat.kept.empty())
            return texts(earlier) != texts(platform.spec().find(repeat.earlier->key)->values);
        return texts(earlier) != texts(repeat.kept) &&
               (is_list || selector_of(earlier[0].span) == selector_of(repeat.kept[0].span));
    });
    if (lost.empty() && !differs && platform.render.jobs.empty() && platform.inputs.recipe) return;
    Fault& fault =
        report_repeat(platform.linter, platform.render.platform, shown,
                      lost.empty() ? "and only the last definition counts"
                                   : fmt::format("so {} will not be built", values_in_words(lost)));
    fault.culprits.insert(fault.culprits.begin(), shown.last);
    fault.keys = platform.spec().zip_of(key);
    if (lost.empty()) fault.severity = differs ? Severity::Warning : Severity::Note;
    if (!lost.empty()) fault.wanted = std::move(wanted);
    if (shown.kept.empty())
        fault.notes.emplace_back("the key's line counts even where it has no value left");
    if (repeats.size() > 1) fault.notes.push_back("the block repeats " + join_and(table.keys));
    fault.is_slip = !lost.empty();
    fault.edits = [repeats, restores = !lost.empty()](const Strings&) -> Edits {
        if (restores) return {delete_definitions(repeats, true), merge_definitions(repeats)};
        Edits either{delete_definitions(repeats, false), delete_definitions(repeats, true)};
        return as_guesses(std::move(either));
    };
}

/// zip_keys and pin_run_as_build have no rows of their own.
void check_table(const RenderedPlatform& platform, const Repeat& repeat) {
    const Entry& earlier = *repeat.earlier;
    const bool holds = std::ranges::all_of(earlier.values, [&](const Cell& cell) {
        return !platform.builds(cell.text) ||
               (earlier.key == "zip_keys" ? platform.spec().group_of(cell.text) != nullptr
                                          : platform.spec().pin_run_as_build.contains(cell.text));
    });
    if (holds) return;
    Fault& fault =
        report_repeat(platform.linter, platform.render.platform, repeat,
                      fmt::format("so the entry of {} is lost", join_few(texts(earlier.values))));
    fault.keys = texts(earlier.values);
    fault.edits = [repeat](const Strings&) {
        Edit edit = merge_definitions({repeat});
        edit.narrows = true;
        return Edits{edit};
    };
}

/// The file's repeats, by zip and by which definition of each key they are.
std::map<std::pair<std::string, int>, Repeats> repeats_in(const ConfigFile& file,
                                                          const VariantSpec& spec) {
    std::map<std::pair<std::string, int>, Repeats> blocks;
    std::map<std::string_view, int> seen;
    for (const Decision& decision : file.decisions) {
        if (decision.cause != Decision::Cause::Redefined || decision.position > 0) continue;
        const std::string& key = decision.entry->key;
        if (is_one_of(key, {"__migrator", "migrator_ts"})) continue;
        const EntryPtr& last = file.find(key);
        blocks[{spec.zip_of(key)[0], seen[key]++}].push_back(
            {decision.entry, decision.decided, last ? last->values : Cells{}});
    }
    return blocks;
}

bool is_table(const Repeat& repeat) {
    return is_one_of(repeat.earlier->key, {"zip_keys", "pin_run_as_build"});
}

void check_platform(const RenderedPlatform& platform) {
    for (const Stage& stage : platform.render.stages) {
        if (stage.kind == Stage::Kind::Pinning) continue;
        for (const auto& [zip, repeats] : repeats_in(*stage.file, stage.spec)) {
            if (is_table(repeats[0])) {
                check_table(platform, repeats[0]);
            } else {
                check_block(platform, repeats);
            }
        }
    }
}

/// Where the render fails there are no jobs to go by, and a list that gives way may be the cause.
void check_failed(Linter& linter, const PlatformMatrix& platform, const ConfigFile& file) {
    VariantSpec zips;
    zips.zip_groups = file.zip_groups;
    if (!platform.stages.empty()) append(zips.zip_groups, platform.stages.back().spec.zip_groups);
    for (const auto& [zip, repeats] : repeats_in(file, zips)) {
        const auto shown = std::ranges::find_if(repeats, [](const Repeat& repeat) {
            const Cells& earlier = repeat.earlier->values;
            return !is_table(repeat) && earlier.size() != repeat.kept.size();
        });
        if (shown == repeats.end()) continue;
        Fault& fault =
            report_repeat(linter, platform.platform, *shown, "and only the last definition counts");
        fault.severity = Severity::Warning;
        fault.keys = zips.zip_of(shown->earlier->key);
        fault.is_slip = true;
        fault.edits = [repeats = repeats](const Strings&) -> Edits {
            return {delete_definitions(repeats, true), merge_definitions(repeats)};
        };
    }
}

void check(Linter& linter) {
    for (const PlatformMatrix& platform : linter.matrix.platforms) {
        if (!platform.failure) continue;
        for (const SourceFile* file : linter.own_configs()) {
            if (const ConfigPtr config = linter.matrix.config_on(platform, *file))
                check_failed(linter, platform, *config);
        }
    }
}

/// For the formats that refuse a second definition.
Edits line_edits(Span key) {
    return {{.description = fmt::format("delete the repeated {} at {}", key.text(), key.str()),
             .changes = {apply_edits(*key.file, remove_definition(key))},
             .narrows = true,
             .undoes_slip = true,
             .is_guess = true}};
}

extern const Rule rule{
    .name = "repeated-key",
    .summary = "A file defines a key twice, and only the last definition counts.",
    .page = R"(
For example, a bot appends a second `cuda_compiler_version` block, and the CUDA versions of the
first are no longer built. It is an error when a row is lost, a warning when a single value is, and
otherwise a note. In `recipe.yaml` and `variants.yaml` the rerender fails on it.

Delete one definition, or merge the two lists.)",
    .check = check,
    .check_platform = check_platform,
    .line_edits = line_edits};

}  // namespace varsolve::rules::repeated_key
