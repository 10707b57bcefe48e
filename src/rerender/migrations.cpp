#include "rerender/migrations.hpp"

#include <numeric>
#include <utility>

#include "syntax/yaml/as_written.hpp"
#include "syntax/yaml/outline.hpp"

namespace varsolve {
namespace {

std::string migration_name(const SourceFile& file) { return fs::path(file.name()).stem(); }

std::size_t edit_distance(std::string_view left, std::string_view right) {
    std::vector<std::size_t> row(right.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char c : left) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t best =
                std::min({row[j] + 1, row[j - 1] + 1, diagonal + (c == right[j - 1] ? 0 : 1)});
            diagonal = std::exchange(row[j], best);
        }
    }
    return row.back();
}

/// Takes a name, a file's name or a path. `owner` is who has `files`, for the error.
const FilePtr& named_file(const std::vector<FilePtr>& files, const std::string& typed,
                          std::string_view owner) {
    constexpr std::size_t kMostNames = 3;
    const std::string name = typed.ends_with(".yaml") ? fs::path(typed).stem().string() : typed;
    const auto found =
        std::ranges::find(files, name, [](const FilePtr& file) { return migration_name(*file); });
    if (found != files.end()) return *found;
    const std::string wanted = to_lower(name);
    std::vector<std::tuple<bool, std::size_t, std::string>> others;
    for (const FilePtr& file : files) {
        const std::string other = to_lower(migration_name(*file));
        others.emplace_back(!has_text(other, wanted), edit_distance(wanted, other),
                            migration_name(*file));
    }
    std::ranges::sort(others);
    Strings nearest;
    for (std::size_t i = 0; i < std::min(others.size(), kMostNames); ++i)
        nearest.push_back(std::get<2>(others[i]));
    throw bad_call(fmt::format("{} has no migration `{}`", owner, name),
                   nearest.empty()
                       ? "it has none at all"
                       : "the nearest " + std::string(nearest.size() > 1 ? "are " : "is ") +
                             join_and(nearest));
}

const MigratorChoice* choice_named(const Matrix& matrix, std::string_view file_name) {
    const auto found =
        std::ranges::find(matrix.migrators, file_name,
                          [](const MigratorChoice& choice) { return choice.local->name(); });
    return found != matrix.migrators.end() ? &*found : nullptr;
}

/// Nothing if it applies already.
std::optional<FileChange> copying(const Matrix& matrix, const SourceFile& open) {
    const MigratorChoice* choice = choice_named(matrix, open.name());
    if (choice != nullptr && choice->applied) return std::nullopt;
    return FileChange{choice != nullptr ? choice->local : nullptr,
                      SourceFile::make(fmt::format(".ci_support/migrations/{}", open.name()),
                                       open.bytes(), Owner::Feedstock)};
}

/// What the migrator's own fields say, which only conda-forge's bot reads.
Migration described(const Matrix& matrix, const SourceFile& file) {
    const YamlNode& fields = AsWritten::of(file).root()["__migrator"];
    Migration migration{.name = migration_name(file), .is_paused = fields["paused"].truthy()};
    for (const YamlNode* other : fields["wait_for_migrators"].as_list()) {
        if (std::ranges::count(matrix.inputs.pinning->migrators, other->text + ".yaml",
                               &SourceFile::name) > 0)
            migration.waits_for.push_back(other->text);
    }
    for (const PlatformMatrix& platform : matrix.platforms) {
        for (const YamlNode* excluded : fields["exclude"].as_list()) {
            if (!platform.jobs.empty() && excluded->text == platform.jobs[0].feedstock_name)
                migration.excludes_feedstock = true;
        }
    }
    // The bot offers such a migration only to the recipes that call one of these compilers.
    Strings compilers;
    for (const YamlNode* key : fields["override_cbc_keys"].as_list())
        compilers.push_back(
            key->text.ends_with("_compiler_stub") ? replace_all(key->text, "_stub", "") : "");
    const auto calls_one = [&](const Job& job) {
        return std::ranges::any_of(compilers, [&](const std::string& key) {
            return key.empty() || job.find(key) != nullptr;
        });
    };
    if (!compilers.empty() && std::ranges::none_of(matrix.jobs(), calls_one))
        migration.excludes_feedstock = true;
    return migration;
}

}  // namespace

std::vector<Migration> list_migrations(const Matrix& matrix, const LintOptions& options) {
    std::vector<Migration> all;
    for (const MigratorChoice& choice : matrix.migrators) {
        if (!choice.applied) continue;
        Migration migration = described(matrix, choice.global ? *choice.global : *choice.local);
        const Matrix without = render(matrix.inputs.with({{choice.local, nullptr}}));
        migration.is_applied = true;
        migration.is_open = choice.global != nullptr;
        migration.changes = compare_renders(without, matrix);
        if (!migration.changes.empty()) all.push_back(std::move(migration));
    }
    for (const FilePtr& open : matrix.inputs.pinning->migrators) {
        const auto copy = copying(matrix, *open);
        if (!copy) continue;
        Trial trial(matrix, {*copy}, options);
        if (!trial.has_effect()) continue;
        Migration& migration = all.emplace_back(described(matrix, *open));
        migration.changes = std::move(trial.changes);
        migration.findings = std::move(trial.findings);
    }
    std::ranges::sort(all, {}, &Migration::name);
    for (Migration& migration : all) {
        for (const std::string& name : migration.waits_for) {
            const auto other = std::ranges::find(all, name, &Migration::name);
            if (other != all.end() && !other->is_applied) migration.blocked_by.push_back(name);
        }
    }
    return all;
}

std::string migration_named(const Matrix& matrix, const std::string& typed) {
    std::vector<FilePtr> files = matrix.inputs.pinning->migrators;
    for (const MigratorChoice& choice : matrix.migrators) {
        if (!choice.global) files.push_back(choice.local);
    }
    return migration_name(*named_file(files, typed, "the pinning"));
}

std::vector<FileChange> adding_migrators(const Matrix& matrix, const Strings& names) {
    std::vector<const SourceFile*> files;
    for (const std::string& name : names)
        add_once(files, named_file(matrix.inputs.pinning->migrators, name, "the pinning").get());
    std::vector<FileChange> edits;
    for (const SourceFile* file : files) {
        if (auto copy = copying(matrix, *file)) edits.push_back(std::move(*copy));
    }
    return edits;
}

std::vector<FileChange> removing_migrators(const Matrix& matrix, const Strings& names, bool force) {
    std::vector<FileChange> edits;
    for (const std::string& name : names) {
        const FilePtr& file = named_file(matrix.inputs.migrators, name, "the feedstock");
        const MigratorChoice* choice = matrix.choice_of(file.get());
        if (!force && choice != nullptr && file->attached<MigratorHeader>().use_local &&
            (!choice->global || choice->global->text() != file->text())) {
            throw bad_call(
                fmt::format("{} is the feedstock's own, and the pinning could not give it back",
                            file->path()),
                "pass --force to delete it");
        }
        if (std::ranges::count(edits, file, &FileChange::before) == 0)
            edits.push_back({file, nullptr});
    }
    return edits;
}

std::vector<Finding> doubts_about(const Trial& trial, const LintOptions& options) {
    std::vector<Finding> doubts;
    const Matrix& matrix = trial.after;
    for (const FileChange& edit : trial.edits) {
        if (!edit.after || matrix.failed()) continue;
        const Migration migration = described(matrix, *edit.after);
        const auto doubt = [&](const std::string& reason) {
            doubts.push_back({.rule = "migration-not-ready",
                              .severity = Severity::Warning,
                              .message = fmt::format("{} {}", migration.name, reason),
                              .feedstock = matrix.inputs.root});
        };
        if (migration.is_paused) doubt("is paused");
        if (migration.excludes_feedstock) doubt("is not meant for this feedstock");
        for (const std::string& name : migration.waits_for) {
            const auto missing = adding_migrators(matrix, {name});
            if (!missing.empty() && Trial(matrix, missing, options).has_effect())
                doubt(fmt::format("waits for {}, which the feedstock has not taken", name));
        }
    }
    return doubts;
}

Span build_number_of(const SourceFile& recipe) {
    for (const OutlineLine& line : Outline::of(recipe).lines()) {
        if (line.key == "number" && line.path().ends_with("build"))
            return Span::of(recipe, line.number, line.content);
    }
    return {&recipe};
}

}  // namespace varsolve
