#include "edit/forge_edits.hpp"
#include "edit/proposals.hpp"
#include "lint/forge/unheard.hpp"
#include "lint/rule.hpp"

namespace varsolve::rules::misplaced_setting {

using Homes = std::vector<const ForgeSetting*>;

/// The setting's home, and the edit that takes it there, if there is one.
struct Placement {
    const ForgeSetting* home = nullptr;
    std::optional<Slip> mend;
    /// Whether the edit also takes the settings after it that have the same home.
    bool takes_run = false;
};

std::string place_in_words(const ForgeSetting& section) {
    return section.path.empty() ? "at the top level" : fmt::format("under {}", section.path);
}

Slip slip_of(const WrittenSetting& written, std::string_view verb, const ForgeSetting& home,
             TextEdits edits, const YamlNode& neighbours) {
    const Span& key = written.key->span;
    return {key,
            fmt::format("{} {} at {}, so that it is {}", verb, written.key->text, key.str(),
                        place_in_words(home)),
            std::move(edits), neighbours.find(written.key->text) == nullptr};
}

/// It has lost its indent, and so have those after it that have the same home.
std::optional<Placement> into_section_above(const WrittenSetting& written, const Homes& homes) {
    for (const WrittenSetting* above = written.previous; above != nullptr;
         above = above->last_child) {
        const YamlNode& block = *above->value;
        if (!contains(homes, above->setting) || block.in_brackets ||
            !(block.is_mapping() || block.is_null()))
            continue;
        const std::size_t columns =
            block.is_mapping() ? indent_width(block) : indent_width(*above->key) + 2;
        TextEdits edits = indent_setting(written, columns);
        for (const auto* next = written.next;
             next != nullptr && contains(next->homes, above->setting); next = next->next)
            append(edits, indent_setting(*next, columns));
        return Placement{above->setting,
                         slip_of(written, "indent", *above->setting, std::move(edits), block),
                         true};
    }
    return std::nullopt;
}

/// It is indented too far.
std::optional<Placement> out_of_section(const WrittenSetting& written, const Homes& homes) {
    bool is_last = written.next == nullptr;
    for (const WrittenSetting* above = written.parent; above != nullptr; above = above->parent) {
        if (above->value->is_sequence()) break;
        if (!contains(homes, above->section)) {
            is_last = is_last && above->next == nullptr;
            continue;
        }
        const std::size_t columns = indent_width(*above->key);
        const TextEdits edits =
            is_last ? indent_setting(written, columns)
                    : TextEdits{
                          cut_setting(written),
                          TextEdit::insert_lines(*written.key->span.file, last_line_of(*above) + 1,
                                                 lines_of_setting(written, columns))};
        return Placement{above->section, slip_of(written, is_last ? "unindent" : "move",
                                                 *above->section, edits, *above->mapping)};
    }
    return std::nullopt;
}

Placement into_other_section(const WrittenSetting& written, const ForgeSetting& home,
                             const YamlNode& root) {
    if (has_text(home.path, ".") || home.path.empty()) return {&home};
    const auto added = add_to_section(root, home.path, lines_of_setting(written, 0));
    if (!added) return {&home};
    // A section must not be left empty.
    const bool is_alone = written.parent != nullptr && written.mapping->pairs.size() == 1;
    TextEdits edits{cut_setting(written), *added};
    if (is_alone) edits.push_back(remove_line(*root.span.file, written.parent->key->span.line));
    Slip slip = slip_of(written, "move", home, std::move(edits), root[home.path]);
    // Under a section of platforms, the value may be what is wrong.
    slip.is_certain = slip.is_certain && !written.is_known;
    return {&home, std::move(slip)};
}

Placement placement_of(const WrittenSetting& written, const Homes& homes, const YamlNode& root) {
    if (!starts_its_line(*written.mapping, written)) return {homes[0]};
    if (auto placement = into_section_above(written, homes)) return *placement;
    if (auto placement = out_of_section(written, homes)) return *placement;
    return homes.size() == 1 ? into_other_section(written, *homes[0], root) : Placement{homes[0]};
}

void check(Linter& linter) {
    const ForgeSetting* run_home = nullptr;
    for (const WrittenSetting& written : WrittenSettings::of(linter.inputs.forge_config)) {
        const bool has_odd_value = written.is_known && !written.odd_values.empty() &&
                                   written.section->holds == ForgeSetting::Holds::Platforms;
        const Homes homes = has_odd_value ? homes_of(written, *written.section) : written.homes;
        // The edit of the first of a run takes the others along.
        if (written.previous != nullptr && contains(written.previous->homes, run_home) &&
            contains(written.homes, run_home))
            continue;
        run_home = nullptr;
        if (homes.empty()) continue;
        auto [home, mend, takes_run] = placement_of(written, homes, *linter.inputs.forge().root);
        if (takes_run) run_home = home;
        const std::string shown =
            has_odd_value ? fmt::format("{}: {}", written.key->text, written.value->text)
                          : written.key->text;
        UnheardSetting unheard{.subject = written.path(),
                               .where = has_odd_value ? written.value->span : written.key->span,
                               .message = fmt::format("`{}` means nothing {}", shown,
                                                      place_in_words(*written.section)),
                               .advice = "it belongs " + place_in_words(*home),
                               .harmless = Severity::Note};
        if (mend) unheard.mends = {std::move(*mend)};
        if (!mend && home->child(written.key->text)->shapes_jobs())
            unheard.harmless = Severity::Warning;
        report_unheard(linter, std::move(unheard));
    }
}

extern const Rule rule{.name = "misplaced-setting",
                       .summary = "A setting in conda-forge.yml is under the wrong key.",
                       .page = R"(
Most often a line has lost or gained an indent:

```yaml
build_platform:
  linux_aarch64: linux_64
osx_arm64: osx_64
```

conda-smithy does not look for `osx_arm64` at the top level, so that platform gets no jobs. The same
goes for `osx_arm64: osx_64` under `provider`.

It is an error if the setting gives other jobs in its right place. If it does not, it is a note. The
repair indents or moves the line.)",
                       .check = check,
                       .needs_no_render = true};

}  // namespace varsolve::rules::misplaced_setting
