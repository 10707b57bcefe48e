#include "lint/open_migrations.hpp"

#include "syntax/yaml/as_written.hpp"

namespace varsolve {

void offer_open_migrations(const Linter& linter, Fault& fault, const Strings& keys,
                           const std::function<bool(const Matrix&)>& is_mended) {
    constexpr int kMostRenders = 8;
    const Inputs& inputs = linter.inputs;
    if (!inputs.pinning || inputs.is_bare()) return;
    Edits edits;
    int renders = 0;
    for (const FilePtr& file : inputs.pinning->migrators) {
        const auto is_set = [&](const std::string& key) {
            return has_text(file->text(), key) && !AsWritten::of(*file).definitions(key).empty();
        };
        const auto is_namesake = [&](const FilePtr& own) { return own->name() == file->name(); };
        if (std::ranges::any_of(inputs.migrators, is_namesake)) continue;
        const auto key = std::ranges::find_if(keys, is_set);
        if (key == keys.end() || ++renders > kMostRenders) continue;
        const std::string path = fmt::format(".ci_support/migrations/{}", file->name());
        const FileChange copy{nullptr, SourceFile::make(path, file->bytes(), Owner::Feedstock)};
        const Matrix taken = render(inputs.with({copy}));
        if (taken.failed() || !is_mended(taken)) continue;
        fault.add_culprit({AsWritten::of(*file).definitions(*key).back()->key->span,
                           "this migration offers what the recipe wants"});
        fault.notes.push_back(fmt::format(
            "the pinning's {} brings a value of {} that the recipe builds, and the feedstock "
            "has not taken it",
            file->name(), *key));
        edits.push_back(
            {.description = fmt::format("copy the pinning's {} to {}", file->name(), path),
             .changes = {copy},
             .chooses = true,
             .keys = {*key}});
    }
    if (!edits.empty()) fault.edits = [edits](const Strings&) { return edits; };
}

}  // namespace varsolve
