#include "edit/forge_edits.hpp"
#include "edit/proposals.hpp"
#include "lint/forge/unheard.hpp"
#include "lint/rule.hpp"

namespace varsolve::rules::repeated_setting {

/// Moves what the earlier definition has, and the last one lacks, into the last.
std::optional<Slip> merged(const WrittenSetting& earlier, const WrittenSetting& last) {
    const YamlNode& from = *earlier.value;
    const YamlNode& into = *last.value;
    if (from.kind != into.kind || from.is_scalar() || from.is_null() || from.in_brackets ||
        into.in_brackets || !starts_its_line(*last.mapping, last))
        return std::nullopt;
    const SourceFile& file = *from.span.file;
    Slip slip{earlier.key->span,
              fmt::format("merge {} at {} into the one at line {}", earlier.key->text,
                          earlier.key->span.str(), last.key->span.line),
              {remove_line(file, earlier.key->span.line)}};
    Strings lines;
    for (const YamlNode::Pair& pair : from.pairs) {
        if (const YamlNode* other = into.find(pair.key->text)) {
            append(slip.undo, delete_setting(pair).undo);
            slip.is_certain = slip.is_certain && other->span.text() == pair.value->span.text();
        } else {
            slip.undo.push_back(cut_setting(pair));
            append(lines, lines_of_setting(pair, indent_width(into)));
        }
    }
    for (const YamlPtr& item : from.items) {
        if (!item->is_scalar()) return std::nullopt;
        const std::string_view line = trim_left(file.line(item->span.line));
        slip.undo.push_back(TextEdit::replace_line(file, item->span.line));
        lines.push_back(std::string(indent_width(into), ' ').append(line));
    }
    slip.undo.push_back(TextEdit::insert_lines(file, last.key->span.line + 1, lines));
    return slip;
}

std::vector<Slip> mends_for(const WrittenSetting& earlier, const WrittenSetting& last) {
    if (!starts_its_line(*earlier.mapping, earlier)) return {};
    if (auto slip = merged(earlier, last)) return {std::move(*slip)};
    std::vector<Slip> either{delete_setting(last), delete_setting(earlier)};
    for (Slip& slip : either) slip.is_certain = false;
    return either;
}

void check(Linter& linter) {
    for (const WrittenSetting& written : WrittenSettings::of(linter.inputs.forge_config)) {
        if (written.replaced_by == nullptr) continue;
        const WrittenSetting& last = *written.replaced_by;
        UnheardSetting unheard{
            .subject = written.path(),
            .where = {written.key->span, "this one is lost"},
            .message = fmt::format("{} is set again at line {}, and only the last one counts",
                                   written.path(), last.key->span.line),
            .mends = mends_for(written, last),
            .harmless = Severity::Note};
        if (unheard.mends.empty() && last.setting != nullptr && last.setting->shapes_jobs() &&
            written.value->span.text() != last.value->span.text())
            unheard.harmless = Severity::Warning;
        if (unheard.mends.size() != 1 || !unheard.mends[0].is_certain)
            unheard.harmful = Severity::Warning;
        report_unheard(linter, std::move(unheard)).add_culprit({last.key->span, "this one counts"});
    }
}

extern const Rule rule{.name = "repeated-setting",
                       .summary = "conda-forge.yml sets a key twice, and the first is lost.",
                       .page = R"(
A second `build_platform:` at the end of the file does not add to the first: it takes its place, and
the platforms of the first lose their jobs.

It is an error if the two can be merged, and that gives other jobs. The repair merges them. Where they
contradict each other it is a warning, with suggestions. Where no job depends on it, it is a note.)",
                       .check = check,
                       .needs_no_render = true};

}  // namespace varsolve::rules::repeated_setting
