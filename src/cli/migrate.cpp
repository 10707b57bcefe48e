#include <nlohmann/json.hpp>

#include "cli/channel_flags.hpp"
#include "cli/job_files.hpp"
#include "cli/output.hpp"
#include "cli/workspace.hpp"
#include "edit/edit.hpp"
#include "report/changes.hpp"
#include "report/findings.hpp"
#include "report/job_lists.hpp"
#include "report/migrations.hpp"

namespace varsolve {
namespace {

/// The feedstock of a `migrate` call, rendered.
class MigrateRun {
public:
    explicit MigrateRun(const Call& call)
        : call_(call),
          workspace_(call),
          channels_(call),
          place_(place_named(call, call.value("--feedstock").value_or("."))),
          tree_(place_.root),
          feedstock_(opened()),
          matrix_(render(feedstock_.inputs)),
          options_{.rules = rules_for(call, feedstock_),
                   .settings = feedstock_.settings,
                   .channels = channels_.find(feedstock_),
                   .repairs = false} {}

    Exit list() const {
        Document document = document_for(matrix_, matrix_.findings());
        if (!matrix_.failed()) {
            std::vector<Migration> migrations = list_migrations(matrix_, options_);
            Strings names;
            for (const std::string& typed : call_.operands)
                names.push_back(migration_named(matrix_, typed));
            std::erase_if(migrations, [&](const Migration& each) {
                return !names.empty() && !contains(names, each.name);
            });
            show_migrations(document, std::move(migrations), call_.has("--verbose"));
        }
        print(call_, std::move(document));
        return matrix_.exit();
    }

    Exit add() const { return apply(adding_migrators(matrix_, call_.operands)); }
    Exit remove() const {
        return apply(removing_migrators(matrix_, call_.operands, call_.has("--force")));
    }

private:
    Feedstock opened() {
        if (call_.has("--platform"))
            throw bad_call("a migration is for every platform", "leave out --platform");
        Feedstock feedstock = workspace_.open(tree_, place_);
        if (feedstock.inputs.is_bare() || feedstock.inputs.is_staged)
            throw bad_call(fmt::format("{} is no feedstock, so it has no migrations", place_.root),
                           "name a folder that has conda-forge.yml with --feedstock");
        if (!feedstock.inputs.pinning || !feedstock.inputs.pinning->has_migrations)
            throw bad_call("the pinning has no migrations folder", "run `varsolve pinning update`");
        return feedstock;
    }

    Exit apply(std::vector<FileChange> edits) const {
        const Trial trial(matrix_, std::move(edits), options_);
        Document document = document_for(matrix_, trial.findings);
        append(document.findings, doubts_about(trial, options_));
        const bool is_refused = trial.after.failed() ||
                                (exit_for(trial.findings) != Exit::Fine && !call_.has("--force"));
        std::vector<FileChange> changes;
        std::vector<JobChange> earlier;
        std::string outcome;
        if (is_refused) {
            outcome =
                trial.after.failed()
                    ? "nothing was changed, since the feedstock would not render\n"
                    : "nothing was changed, since there would be a new error; --force goes on\n";
        } else if (trial.edits.empty()) {
            outcome = "nothing was changed, since the feedstock has taken that migration\n";
        } else {
            Rerender plan(trial.after, tree_,
                          {.force = call_.has("--force"), .deletes_finished_migrators = false});
            append(plan.changes, trial.edits);
            append(document.findings, plan.findings);
            changes = plan.changes;
            if (!matrix_.failed()) earlier = compare_with_files(load_job_files(tree_), matrix_);
            if (!is_dry_run()) write(changes);
            outcome = done_text(trial, plan);
        }
        const bool needs_bump = !is_refused && !trial.changes.empty();
        document.json = [&](Json& json) {
            json["changes"] = trial.changes;
            json["earlier_changes"] = earlier;
            json["needs_build_number"] = needs_bump;
            add_rerender_json(json, changes, is_dry_run());
        };
        document.text = [&](const Style& style) {
            return (is_dry_run() ? diff_text(unified_diff(changes), style) : "") +
                   (earlier.empty()
                        ? ""
                        : "The feedstock needed a rerender already, which is part of this one:\n" +
                              changes_text(earlier, style, call_.has("--verbose")) + "\n") +
                   changes_text(trial.changes, style, call_.has("--verbose")) + outcome +
                   (needs_bump ? bump_text() : "");
        };
        print(call_, std::move(document));
        return is_refused ? std::max(Exit::Failed, trial.after.exit()) : Exit::Fine;
    }

    void write(const std::vector<FileChange>& changes) const {
        write_changes(tree_, changes);
        // It goes only if it is empty, which is how git would leave it.
        std::error_code ignored;
        fs::remove(tree_.locate(".ci_support/migrations"), ignored);
    }

    std::string done_text(const Trial& trial, const Rerender& plan) const {
        Strings paths;
        for (const auto& [before, after] : trial.edits)
            paths.emplace_back((after ? after : before)->name());
        const bool adds = trial.edits[0].after != nullptr;
        const std::string_view verb =
            is_dry_run() ? (adds ? "would add" : "would remove") : (adds ? "added" : "removed");
        return printable(
                   fmt::format("{} {}: {}, {}", verb, join_and(paths), count_changes(trial.changes),
                               trial.findings.empty()
                                   ? "no new finding"
                                   : "and new from lint: " + count_findings(trial.findings))) +
               "\n" + rerender_text(plan, place_.root, is_dry_run());
    }

    std::string bump_text() const {
        return printable(fmt::format(
                   "The build number needs a bump, at {}, unless the version changes too.",
                   build_number_of(*matrix_.inputs.recipe).str())) +
               "\n";
    }

    bool is_dry_run() const { return call_.has("--dry-run"); }

    const Call& call_;
    Workspace workspace_;
    ChannelChecks channels_;
    const FeedstockPlace place_;
    const DiskTree tree_;
    const Feedstock feedstock_;
    const Matrix matrix_;
    const LintOptions options_;
};

Flags migrate_flags(std::string force = {}) {
    Flags flags{{"--feedstock", "DIR", "The feedstock; the current folder by default."}};
    if (!force.empty())
        append(flags, {{"--dry-run", "", "Print the diff, and change nothing."},
                       {"--force", "", std::move(force)}});
    return flags + verbose_flag() + format_flag() + common_flags();
}

const Registration kMigrateListCommand({
    .name = "migrate list",
    .rank = 64,
    .summary = "List the open migrations that change a feedstock, and what each does to its jobs.",
    .operands = "[NAME...]",
    .flags = migrate_flags(),
    .examples = {"varsolve migrate list",
                 "varsolve migrate list cuda130 --feedstock cupy-feedstock"},
    .run = [](const Call& call) { return MigrateRun(call).list(); },
});

const Registration kMigrateAddCommand({
    .name = "migrate add",
    .rank = 65,
    .summary = "Take a migration: copy its migrator, rerender and lint.",
    .operands = "NAME...",
    .flags = migrate_flags("Go on despite a new error, or job lists that cannot follow."),
    .examples = {"varsolve migrate add cuda130", "varsolve migrate add python314 --dry-run"},
    .run = [](const Call& call) { return MigrateRun(call).add(); },
});

const Registration kMigrateRemoveCommand({
    .name = "migrate remove",
    .rank = 66,
    .summary = "Drop a migration: delete its migrator, rerender and lint.",
    .operands = "NAME...",
    .flags = migrate_flags("As for add; and delete a copy that has the feedstock's own edits."),
    .examples = {"varsolve migrate remove cuda130"},
    .run = [](const Call& call) { return MigrateRun(call).remove(); },
});

}  // namespace
}  // namespace varsolve
