#include <fmt/core.h>

#include "edit/zip_edits.hpp"
#include "lint/rules/lints.hpp"

namespace varsolve {
namespace {

void report_ignored(Examination& examination, const Scene& scene, const Stage& stage,
                    const Entry& entry) {
    const ZipGroup* group = stage.spec.group_of(entry.key);
    const Entry* current = stage.spec.find(entry.key);
    if (group == nullptr || current == nullptr || current == &entry) return;
    Cells unasked;
    for (const Cell& cell : current->values) {
        if (find_cell(entry.values, cell.text) == nullptr &&
            find_cell(unasked, cell.text) == nullptr && scene.builds(entry.key, cell.text))
            unasked.push_back(cell);
    }
    if (unasked.empty()) return;

    Strings others = texts(group->keys);
    std::erase(others, entry.key);
    const SourceFile& file = *entry.span.file;
    examination.add(
        scene,
        {.finding = {.rule = "zip-override-ignored",
                     .message =
                         fmt::format("{} sets {} to {}, but that is ignored, and {} is still built",
                                     file.name(), entry.key, values_in_words(texts(entry.values)),
                                     values_in_words(texts(unasked))),
                     .where = {entry.span, "", counted(entry.values.size(), "value")},
                     .culprits = {entry.span,
                                  {find_cell(group->keys, entry.key)->span, entry.key,
                                   "zipped here, over " + counted(current->values.size(), "row")},
                                  {unasked[0].span, "", "this value stays"}},
                     .notes = {fmt::format(
                         "conda-build takes part of a zip only with one value for "
                         "each row; the rest of this one is {}",
                         join_and(others))}},
         .keys = texts(group->keys),
         .edits = [&examination, &file, key = entry.key](const Strings& platforms) {
             return complete_override(examination, file, key, platforms);
         }});
}

}  // namespace

void lint_ignored_overrides(Examination& examination, const Scene& scene) {
    for (const Stage& stage : scene.platform.stages) {
        if (stage.kind != Stage::Kind::Local) continue;
        for (const EntryPtr& entry : stage.file->entries)
            report_ignored(examination, scene, stage, *entry);
    }
}

}  // namespace varsolve
