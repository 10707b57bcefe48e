#include "edit/proposals.hpp"
#include "lint/rule.hpp"

namespace varsolve::rules::zip_override_ignored {

void report(const RenderedPlatform& platform, const Stage& stage, const Entry& entry) {
    const ZipGroup* group = stage.spec.group_of(entry.key);
    const ZipTable kept(stage.spec, {entry.key});
    Cells unasked = kept.distinct(entry.key);
    std::erase_if(unasked, [&](const Cell& cell) {
        return find_cell(entry.values, cell.text) != nullptr ||
               !platform.builds(entry.key, cell.text);
    });
    if (group == nullptr || unasked.empty()) return;
    const SourceFile& file = *entry.span.file;
    Fault& fault =
        platform.report(entry.key, {entry.span, counted(entry.values.size(), "value")},
                        fmt::format("{} sets {} to {}, but that is ignored, and {} {} still built",
                                    file.name(), entry.key, join_few(texts(entry.values)),
                                    join_few(texts(unasked)), unasked.size() > 1 ? "are" : "is"));
    fault.culprits = {entry.span,
                      {find_cell(group->keys, entry.key)->span,
                       "zipped here, over " + counted(kept.rows.size(), "row")},
                      {unasked[0].span, "this value stays"}};
    Strings others = fault.keys = texts(group->keys);
    std::erase(others, entry.key);
    fault.notes = {
        "conda-build takes part of a zip only with one value for each row; the rest of this one "
        "is " +
        join_and(others)};
    fault.edits = [&platform, &file, &entry](const Strings& platforms) {
        return complete_override(platform.matrix, file, entry.key, platforms);
    };
}

void check_platform(const RenderedPlatform& platform) {
    for (const Stage& stage : platform.render.stages) {
        for (const Decision& decision : stage.decisions) {
            if (stage.kind == Stage::Kind::Local && decision.cause == Decision::Cause::PartOfZip &&
                decision.position == 0)
                report(platform, stage, *decision.entry);
        }
    }
}

extern const Rule rule{
    .name = "zip-override-ignored",
    .summary = "A config sets one key of a zip, and conda-build ignores that in silence.",
    .page = R"(
This happens when the value is one that the zip already has. For example, the config has
`c_stdlib_version: 2.17` alone, and the CPU row stays on 2.12. Repeat the value once for each row,
or set every key of the zip.)",
    .check_platform = check_platform};

}  // namespace varsolve::rules::zip_override_ignored
