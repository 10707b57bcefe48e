#include "lint/migrators.hpp"

namespace varsolve::rules::migrator_overrides_config {

void check_lost_rows(const MigratorStep& step) {
    const std::string& key = step.main_key;
    WantedBuilds builds;
    const Cell* winner = nullptr;
    bool is_named = true;
    for (const LostRow& lost : lost_rows(step)) {
        const auto wanted = step.platform.is_local(*lost.row.at(key))
                                ? step.platform.want(lost.row, key)
                                : std::nullopt;
        if (!wanted) continue;
        if (builds.empty()) winner = lost.winner;
        builds.push_back(*wanted);
        is_named = is_named && lost.is_named;
    }
    if (builds.empty()) return;
    const Cell& first = builds[0].cell();
    const bool is_one_pin =
        step.before.rows.size() == 1 ||
        (step.before.distinct(key).size() == 1 && step.after.distinct(key).size() == 1);
    Fault& fault = report_step(
        step, key, *winner,
        is_one_pin ? fmt::format("{} changes {} from {}, which {} sets, to {}", step.name(), key,
                                 first.text, first.span.file_name(), winner->text)
                   : fmt::format("{} is requested in {}, but {} keeps it from being built",
                                 rows_in_words(step, builds), first.span.file_name(), step.name()));
    fault.where = {first.span,
                   step.file->migrator.does("key_remove")
                       ? fmt::format("removed by {}", step.name())
                       : fmt::format("replaced by {} from {}", winner->text, step.name())};
    if (is_named) fault.severity = Severity::Warning;
    if (is_one_pin) fault.severity = Severity::Note;
    fault.wanted = std::move(builds);
}

/// The row stays, but one of its other values gives way.
void check_changed_values(const MigratorStep& step) {
    const RenderedPlatform& platform = step.platform;
    const ZipTable last(platform.spec(), step.after.keys);
    std::set<std::string_view> reported;
    for (const Decision* decision : step.on_old) {
        const std::string& key = decision->entry->key;
        const Cell& asked = decision->value();
        const Cell* named = step.before.rows.at(decision->position).cell(step.main_key);
        if (key == step.main_key || named == nullptr || !platform.builds(key) ||
            !platform.is_local(asked))
            continue;
        const Row* now = last.find(step.main_key, named->text);
        const auto keeps = [&](const Row& row) {
            return row.has(step.main_key, named->text) && row.has(key, asked.text);
        };
        if (now == nullptr || now->at(key)->span.file != step.file->source ||
            !platform.builds(step.main_key, named->text) || std::ranges::any_of(last.rows, keeps) ||
            !reported.insert(key).second)
            continue;
        const Cell& given = *now->at(key);
        Fault& fault =
            report_step(step, key, given,
                        fmt::format("{} changes {} from {}, which {} sets, to {} for {} {}",
                                    step.name(), key, asked.text, asked.span.file_name(),
                                    given.text, step.main_key, named->text));
        fault.severity = step.own.distinct(key).size() == 1 ? Severity::Note : Severity::Warning;
        fault.where = {asked.span, "replaced by " + given.text};
    }
}

void check_step(const MigratorStep& step) {
    check_lost_rows(step);
    check_changed_values(step);
}

extern const Rule rule{
    .name = "migrator-overrides-config",
    .summary = "A migrator takes away a row that the feedstock's own config asks for.",
    .page = R"(
Migrators apply after the feedstock's config, position by position, and the higher value wins. For
example, the config lists CUDA 11.0 and 11.1, and a migrator for 11.2 replaces 11.0. It is a warning
when `key_remove` names the row or the row only changes, and a note when one pin is raised.

Delete the migrator and list its row in the config, or keep a `use_local` copy without those keys.)",
    .check_step = check_step};

}  // namespace varsolve::rules::migrator_overrides_config
