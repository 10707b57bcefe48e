#include "lint/migrators.hpp"

namespace varsolve::rules::migrator_key_ignored {

void check_step(const MigratorStep& step) {
    const MigratorDirectives& migrator = step.file->migrator;
    if (!migrator.operation) return;
    const RenderedPlatform& platform = step.platform;
    const std::string& primary = migrator.primary_keys[0].text;
    // Where selectors leave no primary key, the migrator is not meant for this platform. And the
    // other keys of a row that is removed only describe it.
    if (!step.file->find(primary) ||
        (migrator.does("key_remove") && contains(step.after.keys, primary)))
        return;
    std::map<std::string, Cells> ignored;
    for (const Decision* decision : step.on_own) {
        const std::string& key = decision->entry->key;
        if (decision->cause == Decision::Cause::RowNotTaken && platform.uses(key) &&
            (platform.spec().find(key) == nullptr ||
             find_cell(platform.spec().find(key)->values, decision->value().text) == nullptr))
            ignored[key].push_back(decision->value());
    }
    for (const auto& [key, cells] : ignored) {
        const bool is_zipped = contains(step.after.keys, primary);
        Fault& fault =
            platform.report(key, {cells[0].span, "never applied"},
                            fmt::format("{} sets {} to {}, which its {} discards", step.name(), key,
                                        join_few(texts(cells)), migrator.operation->text));
        fault.culprits = {
            {migrator.operation->span, fmt::format("takes only rows of {}", primary)}};
        fault.notes = copy_remarks(platform.matrix, step.file->source);
        fault.notes.push_back(
            is_zipped
                ? fmt::format("{} has more values than {}", key, primary)
                : fmt::format("{} is not zipped with {}: name it under additional_zip_keys, or "
                              "set it in a migrator of its own",
                              key, primary));
        fault.keys = {key};
    }
}

extern const Rule rule{.name = "migrator-key-ignored",
                       .severity = Severity::Warning,
                       .summary = "A migrator's operation discards a value that the migrator sets.",
                       .page = R"(
`key_add` takes only the keys that are zipped with its `primary_key`, and those that have an
`ordering`. So a migrator that adds a Python and also sets `hdf5` leaves `hdf5` as it was. Name the
key under `additional_zip_keys`, or set it in a migrator of its own.)",
                       .check_step = check_step};

}  // namespace varsolve::rules::migrator_key_ignored
