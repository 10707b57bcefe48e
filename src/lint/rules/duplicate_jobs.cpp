#include "edit/proposals.hpp"
#include "lint/rule.hpp"

namespace varsolve::rules::duplicate_jobs {

void report(const RenderedPlatform& platform, const ZipTable& table, const std::string& key,
            const Cell& first, const Cell& second, std::string message) {
    const bool second_migrates = platform.render.migrator_of(second) != nullptr;
    const Cell& blamed = second_migrates ? second : first;
    Fault& fault =
        platform.report(key + " " + blamed.text, {blamed.span, "this row"}, std::move(message));
    fault.culprits = {{(second_migrates ? first : second).span, "and this one"}};
    fault.keys = table.keys;
    fault.edits = [&platform, span = blamed.span, keys = table.keys](const Strings&) {
        return as_choices(migrator_withdrawals(platform.matrix, span, keys));
    };
}

/// Whether a migrator brought the second row for the sake of another key.
bool is_told_apart(const RenderedPlatform& platform, const Row& first, const Row& second,
                   const std::string& main_key) {
    return std::ranges::any_of(platform.steps(), [&](const MigratorStep& step) {
        const auto differs = [&](const Cell& key) {
            return key.text != main_key && platform.builds(key.text) && first.contains(key.text) &&
                   !second.has(key.text, first.text(key.text));
        };
        return std::ranges::any_of(step.file->migrator.primary_keys, differs) ||
               std::ranges::any_of(step.file->migrator.additional_zip_keys, differs);
    });
}

/// One file that lists a version twice, with two systems or compilers, means it.
void check_twins(const RenderedPlatform& platform, const ZipTable& table,
                 const std::string& main_key) {
    for (auto second = table.rows.begin(); second != table.rows.end(); ++second) {
        for (auto first = table.rows.begin(); first != second; ++first) {
            const Cell& left = *first->at(main_key);
            const Cell& right = *second->at(main_key);
            if (left.span.file == right.span.file || !platform.builds(main_key, left.text) ||
                !platform.builds(main_key, right.text) || !is_same_release(left.text, right.text) ||
                is_told_apart(platform, *first, *second, main_key))
                continue;
            Strings differences;
            for (const std::string& key : table.keys) {
                const std::string& one = first->text(key);
                const std::string& other = second->text(key);
                if (one != other && platform.builds(key, one) && platform.builds(key, other))
                    differences.push_back(fmt::format("{} ({} and {})", key, one, other));
            }
            if (differences.empty()) continue;
            report(platform, table, main_key, left, right,
                   fmt::format("{} {} is built twice, from {} and from {}; the rows differ in {}",
                               main_key, left.text, left.span.file_name(), right.span.file_name(),
                               join_and(differences)));
        }
    }
}

/// Rows that exist for a key that the recipe does not use still split it into jobs.
void check_idle_rows(const MigratorStep& step) {
    const RenderedPlatform& platform = step.platform;
    const auto& primary = step.file->migrator.primary_keys;
    if (!step.file->migrator.does("key_add") || platform.uses(primary[0].text) ||
        platform.render.jobs.empty() || !contains(step.own.keys, primary[0].text))
        return;
    for (const std::string& key : platform.render.jobs[0].name_keys) {
        if (!contains(step.own.keys, key) || step.before.distinct(key).size() != 1) continue;
        const Cell old = step.before.distinct(key)[0];
        const Cell added = step.own.distinct(key)[0];
        if (old.text == added.text || !platform.builds(key, old.text) ||
            !platform.builds(key, added.text))
            continue;
        return report(platform, step.after, key, old, added,
                      fmt::format("{} adds a row for {}, which the recipe does not use, so it is "
                                  "built with both {} {} and {}",
                                  step.name(), primary[0].text, key, old.text, added.text));
    }
}

void check_platform(const RenderedPlatform& platform) {
    std::set<Strings> done;
    for (const MigratorStep& step : platform.steps()) {
        check_idle_rows(step);
        const ZipTable table(platform.spec(), platform.spec().zip_of(step.main_key));
        const auto& primary = step.file->migrator.primary_keys;
        const bool is_idle = !primary.empty() && !platform.uses(primary[0].text);
        if (!is_idle && !table.rows.empty() && done.insert(table.keys).second)
            check_twins(platform, table, step.main_key);
    }
}

extern const Rule rule{
    .name = "duplicate-jobs",
    .severity = Severity::Warning,
    .summary = "One version is built twice, and the packages can overwrite each other.",
    .page = R"(
For example, a migrator adds `3.12` beside the pinning's `3.12.* *_cpython`. Two values that give
their jobs the same name count too, since one job file then replaces the other.

Drop one of the two rows.)",
    .check_platform = check_platform};

}  // namespace varsolve::rules::duplicate_jobs
