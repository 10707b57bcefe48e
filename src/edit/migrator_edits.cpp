#include "edit/migrator_edits.hpp"

#include <fmt/core.h>

#include "edit/config_text.hpp"

namespace varsolve {

const MigratorChoice* choice_of(const Matrix& matrix, const SourceFile* file) {
    const auto found = std::ranges::find_if(matrix.migrators, [&](const MigratorChoice& choice) {
        return file != nullptr && (choice.local.get() == file || choice.global.get() == file);
    });
    return found != matrix.migrators.end() ? &*found : nullptr;
}

LineEdits add_use_local(const SourceFile& migrator) {
    if (migrator.attached<MigratorHeader>().use_local) return {};
    const std::vector<int> blocks = definitions_of(migrator, "__migrator");
    if (blocks.empty()) return {{1, 0, {"__migrator:", "  use_local: true"}}};
    const std::vector<int> lines = value_lines({&migrator, blocks.back()});
    const std::string line =
        fmt::format("{}use_local: true", lines.empty() ? "  " : indent_of(migrator.line(lines[0])));
    for (const int number : lines) {
        if (trim_left(migrator.line(number)).starts_with("use_local:"))
            return {{number, 1, {line}}};
    }
    return {{blocks.back() + 1, 0, {line}}};
}

Edits migrator_withdrawals(const Matrix& matrix, Span blamed, const Strings& keys) {
    const MigratorChoice* choice = choice_of(matrix, blamed.file);
    if (choice == nullptr) return {};
    const SourceFile& local = *choice->local;
    Edits edits{{.description = "delete " + local.path(),
                 .changes = {{choice->local, nullptr}},
                 .where = blamed}};

    LineEdits lines;
    Strings removed;
    for (const std::string& key : keys) {
        for (const int line : definitions_of(*blamed.file, key)) {
            std::ranges::move(remove_definition({blamed.file, line}), std::back_inserter(lines));
            add_once(removed, key);
        }
    }
    std::ranges::move(add_use_local(*blamed.file), std::back_inserter(lines));
    const FilePtr copy = edit_lines(*blamed.file, std::move(lines)).after;
    edits.push_back(
        {.description =
             fmt::format("make {} a use_local copy without {}", local.path(), join_and(removed)),
         .changes = {{choice->local, SourceFile::make(local.path(), copy->bytes(), local.owner())}},
         .where = blamed});
    return edits;
}

Strings copy_remarks(const Matrix& matrix, const SourceFile* applied) {
    const MigratorChoice* choice = choice_of(matrix, applied);
    if (choice == nullptr || choice->local.get() == applied ||
        choice->local->text() == applied->text())
        return {};
    return {fmt::format("the pinning's {} applies, not the feedstock's copy", applied->name())};
}

}  // namespace varsolve
