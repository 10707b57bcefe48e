
#include "edit/proposals.hpp"
#include "smithy/variants/zip_table.hpp"
#include "syntax/yaml/as_written.hpp"

namespace varsolve {
namespace {

TextEdits add_use_local(const SourceFile& migrator) {
    if (migrator.attached<MigratorHeader>().use_local) return {};
    const auto& blocks = AsWritten::of(migrator).definitions("__migrator");
    if (blocks.empty())
        return {TextEdit::insert_lines(migrator, 1, {"__migrator:", "  use_local: true"})};
    const auto& [key, block] = *blocks.back();
    const Strings line{(block->is_mapping() ? indent_of(block->span) : "  ") + "use_local: true"};
    if (const auto* old = block->find_pair("use_local"))
        return {TextEdit::replace_line(migrator, old->key->span.line, line)};
    return {TextEdit::insert_lines(migrator, key->span.line + 1, line)};
}

}  // namespace

Edits migrator_withdrawals(const Matrix& matrix, Span blamed, const Strings& keys) {
    const MigratorChoice* choice = matrix.choice_of(blamed.file);
    if (choice == nullptr) return {};
    const SourceFile& local = *choice->local;
    TextEdits lines = add_use_local(*blamed.file);
    Strings removed;
    for (const std::string& key : keys) {
        for (const auto* definition : AsWritten::of(*blamed.file).definitions(key)) {
            append(lines, remove_definition(definition->key->span));
            add_once(removed, key);
        }
    }
    const FilePtr copy = apply_edits(*blamed.file, std::move(lines)).after;
    return {
        {.description = "delete " + local.path(),
         .changes = {{choice->local, nullptr}},
         .where = blamed},
        {.description =
             fmt::format("make {} a use_local copy without {}", local.path(), join_and(removed)),
         .changes = {{choice->local, SourceFile::make(local.path(), copy->bytes(), local.owner())}},
         .where = blamed}};
}

Edit use_own_copy(const SourceFile& local) {
    return {.description = fmt::format("add `use_local: true` to {}", local.path()),
            .changes = {apply_edits(local, add_use_local(local))},
            .chooses = true};
}

Edits add_missing_keys(const Matrix& matrix, const PlatformMatrix& platform, const SourceFile& file,
                       const std::string& beside) {
    const ConfigPtr config = matrix.config_on(platform, file);
    if (!config || !config->find(beside) || platform.stages.empty()) return {};
    const Entry& given = *config->find(beside);
    Strings keys = platform.stages.back().spec.zip_of(beside);
    for (const Cell& key : config->migrator.additional_zip_keys) add_once(keys, key.text);
    const ZipTable known(platform.stages.front().spec, keys);
    const MigratorChoice* choice = matrix.choice_of(&file);
    const ConfigPtr copy =
        choice != nullptr && choice->global ? matrix.config_on(platform, *choice->global) : nullptr;
    const ZipTable theirs = copy ? ZipTable(*copy, keys) : ZipTable();
    TextEdits lines;
    Strings added;
    bool is_guess = false;
    for (const std::string& key : known.keys) {
        if (config->find(key)) continue;
        Strings values;
        for (const Cell& cell : given.values) {
            const Row* row = theirs.find(beside, cell.text);
            if (row == nullptr || !row->contains(key)) row = known.find(beside, cell.text);
            const bool paired = row != nullptr && row->contains(key);
            values.push_back(paired ? row->text(key) : known.distinct(key).back().text);
            is_guess = is_guess || (!paired && known.distinct(key).size() > 1);
        }
        append(lines, append_values(file, key, values, selector_of(given.span)));
        added.push_back(key + " " + join_few(values));
    }
    if (added.empty()) return {};
    return {{.description = fmt::format("add {} to {}", join_and(added), file.path()),
             .changes = {apply_edits(file, std::move(lines))},
             .where = given.span,
             .chooses = true,
             .is_guess = is_guess}};
}

Edit take_pinnings_copy(const MigratorChoice& choice) {
    const SourceFile& local = *choice.local;
    if (!choice.global)
        return {
            .description = "delete " + local.path(), .changes = {{choice.local}}, .chooses = true};
    const FilePtr copy = SourceFile::make(local.path(), choice.global->bytes(), local.owner());
    return {.description = fmt::format("replace {} by the pinning's copy", local.path()),
            .changes = {{choice.local, copy}},
            .chooses = true};
}

}  // namespace varsolve
