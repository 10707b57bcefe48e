#include "lint/migrators.hpp"

namespace varsolve::rules::migrator_drops_row {

/// Rows that are lost in the same way, and the first of them.
struct Loss {
    Severity severity;
    std::string_view how;
    WantedBuilds builds;
    const Decision* decision = nullptr;
    const Cell* winner = nullptr;

    void add(const std::optional<WantedBuild>& build, const Decision* cause, const Cell* blamed) {
        if (build && builds.empty()) std::tie(decision, winner) = std::pair(cause, blamed);
        if (build) builds.push_back(*build);
    }
};

/// Moves a value of an ordering to just before or after another.
Edit move_value(const Cell& moved, const Cell& other) {
    const SourceFile& file = *moved.span.file;
    const bool goes_down = moved.span.line < other.span.line;
    return {.description = fmt::format("move {} {} {} in the ordering of {}", moved.text,
                                       goes_down ? "after" : "before", other.text, file.path()),
            .changes = {apply_edits(
                file, {TextEdit::replace_line(file, moved.span.line),
                       TextEdit::insert_lines(file, other.span.line + (goes_down ? 1 : 0),
                                              {std::string(file.line(moved.span.line))})})},
            .where = moved.span};
}

/// An ordering keeps its last values. So a value survives by moving towards the end, or when an old
/// value that outranks it moves out of the way.
Edits reorderings(const MigratorStep& step, Span ranked) {
    // Nearest first, and few: each costs a render.
    constexpr std::size_t kMostPlaces = 6;
    const Cells& ordering = step.ordering()->values;
    const auto lost = std::ranges::find(ordering, ranked, &Cell::span);
    Edits edits;
    Edits others;
    for (auto below = lost; below != ordering.end() && edits.size() < kMostPlaces; ++below) {
        if (below->span.line <= ranked.line) continue;
        edits.push_back(move_value(*lost, *below));
        if (step.after.find(step.main_key, below->text) != nullptr &&
            step.own.find(step.main_key, below->text) == nullptr)
            others.push_back(move_value(*below, *lost));
    }
    append(edits, std::move(others));
    return edits;
}

void report(const MigratorStep& step, const Loss& loss) {
    if (loss.builds.empty()) return;
    const Cell& first = loss.builds[0].cell();
    Fault& fault = report_step(step, step.main_key, *loss.winner,
                               fmt::format("{} drops the row {}{}", step.name(),
                                           rows_in_words(step, loss.builds), loss.how));
    fault.severity = loss.severity;
    fault.culprits.emplace_back(first.span, "this row is not built");
    fault.wanted = loss.builds;
    if (loss.decision->cause != Decision::Cause::Outranked ||
        !loss.decision->is_about(step.main_key) || step.file->migrator.operation)
        return;
    fault.where = {loss.decision->decided, "ranked too low to stay"};
    fault.notes.push_back(
        fmt::format("an ordering pools the old and the new values, and keeps the last {}",
                    step.after.rows.size()));
    fault.edits = [&step, ranked = loss.decision->decided](const Strings&) {
        return reorderings(step, ranked);
    };
}

/// Replacing one version by another is a migrator's job. These losses are not.
void check_old_rows(const MigratorStep& step) {
    const RenderedPlatform& platform = step.platform;
    if (step.before.rows.size() < 2) return;
    const std::string& key = step.main_key;
    const Cells after = step.after.distinct(key);
    Loss beside{Severity::Error, ", since key_remove keeps only one row of each other value"};
    Loss unlike{Severity::Error, ""};
    Loss unreplaced{Severity::Warning, ", since its values are merged by position"};
    for (const LostRow& lost : lost_rows(step)) {
        const Cell& cell = *lost.row.at(key);
        if (platform.is_local(cell) || lost.is_named) continue;
        // A lone key that trades its oldest version for the newest is how R and others move on.
        const bool is_rolling =
            step.before.keys.size() == 1 && std::ranges::none_of(after, [&](const Cell& other) {
                return is_lower_version(other.text, cell.text);
            });
        Loss* loss = nullptr;
        if (lost.decision->cause == Decision::Cause::RowRemoved) {
            loss = &beside;
        } else if (!is_version(cell.text) && is_version(lost.winner->text)) {
            loss = &unlike;
        } else if (after.size() < step.before.distinct(key).size() ||
                   (step.ordering() == nullptr && platform.render.migrator_of(cell) == nullptr &&
                    step.own.rows.size() < step.before.rows.size() && !is_rolling)) {
            loss = &unreplaced;
        }
        if (loss != nullptr) loss->add(platform.want(lost.row, key), lost.decision, lost.winner);
    }
    for (const Loss* loss : {&beside, &unlike, &unreplaced}) report(step, *loss);
}

/// Its own ordering ranks the migrator's value below those that are there.
void check_own_rows(const MigratorStep& step) {
    const std::string& key = step.main_key;
    Loss own{Severity::Error, ", which it is meant to add"};
    for (const Decision* decision : step.on_own) {
        if (decision->cause != Decision::Cause::Outranked || !decision->is_about(key) ||
            step.file->migrator.operation)
            continue;
        const std::string& value = decision->value().text;
        const auto is_newer = [&](const Cell& other) {
            return is_lower_version(value, other.text);
        };
        if (step.before.find(key, value) == nullptr &&
            std::ranges::none_of(step.after.distinct(key), is_newer))
            own.add(step.platform.want(step.own.rows.at(decision->position), key), decision,
                    &last_own_value(step));
    }
    // An ordering that ranks the config's value last is written to let the config win.
    const auto is_local = [&](const Cell& cell) { return step.platform.is_local(cell); };
    if (std::ranges::all_of(step.after.distinct(key), is_local)) own.severity = Severity::Note;
    report(step, own);
}

void check_step(const MigratorStep& step) {
    check_old_rows(step);
    check_own_rows(step);
}

extern const Rule rule{.name = "migrator-drops-row",
                       .summary = "A migrator loses a row that it does not mean to replace.",
                       .page = R"(
For example, an `ordering` ranks `None` first, so the CPU build goes. It is a warning when the row
is lost to a plain merge by position, and a note when the ordering lets the config's own value win.

Rank the value later in the ordering, or use `operation: key_add`.)",
                       .check_step = check_step};

}  // namespace varsolve::rules::migrator_drops_row
