#include "repair/lint.hpp"

#include "cli/channel_flags.hpp"
#include "cli/fleet.hpp"
#include "cli/job_files.hpp"
#include "cli/output.hpp"
#include "cli/pinning_lint.hpp"
#include "feedstock/git.hpp"
#include "feedstock/stray_files.hpp"
#include "report/findings.hpp"
#include "report/rule_pages.hpp"

namespace varsolve {
namespace {

void write_repairs(const DiskTree& tree, const std::string& root, const FixResult& result) {
    try {
        write_changes(tree, result.changes);
    } catch (Error& error) {
        error.finding().feedstock = root;
        for (const Finding& finding : result.repaired) {
            error.finding().notes.push_back(fmt::format("not fixed: {}[{}]: {}",
                                                        to_string(finding.severity), finding.rule,
                                                        finding.message));
        }
        throw;
    }
}

void note_if_git_ignores_settings(const Feedstock& feedstock, std::vector<Finding>& findings) {
    const std::string& root = feedstock.inputs.root;
    std::error_code ignored;
    if (feedstock.base || !feedstock.settings.file ||
        !fs::exists(fs::path(root) / ".gitignore", ignored) ||
        !git_answer(root, {"check-ignore", ".varsolve.yaml"})) {
        return;
    }
    findings.push_back({.rule = "settings-ignored-by-git",
                        .severity = Severity::Note,
                        .message = "git ignores .varsolve.yaml, so CI does not get these settings",
                        .where = Span{feedstock.settings.file.get()},
                        .notes = {"conda-smithy's .gitignore hides it; commit it with `git add -f "
                                  ".varsolve.yaml`"},
                        .feedstock = root});
}

FeedstockResult lint_feedstock(const Call& call, Workspace& workspace, ChannelChecks& channels,
                               const FeedstockPlace& place) {
    if (auto result = lint_if_pinning(call, place)) return std::move(*result);
    const DiskTree tree(place.root);
    Feedstock feedstock = workspace.open(tree, place);
    add_files_for_lint(feedstock.inputs, tree);
    const LintOptions options{.rules = rules_for(call, feedstock),
                              .settings = feedstock.settings,
                              .channels = channels.find(feedstock)};

    FixResult result;
    if (call.has("--fix")) {
        result = fix_errors(feedstock.inputs, options, call.has("--safe-only"));
        write_repairs(tree, place.root, result);
    } else {
        result.remaining = lint(feedstock.inputs, options);
    }
    LintResult& left = result.remaining;
    note_if_without_feedstock(feedstock.inputs, left.findings);
    note_if_git_ignores_settings(feedstock, left.findings);
    Document document = document_for(feedstock.inputs, left.findings);
    if (format_of(call) == "sarif") document.rules = rule_pages(options.rules);
    document.findings_are_result = true;
    document.show_fixes = call.has("--show-fixes");
    document.text = [tally = count_findings(left.findings)](const Style& style) {
        return style.paint(Style::Ink::Bold, tally) + "\n";
    };
    if (call.has("--fix")) show_repairs(document, std::move(result.repaired));
    return {std::max(left.refusal, exit_for(left.findings, call.has("--strict"))),
            std::move(document)};
}

Exit run_lint(const Call& call) {
    if (call.has("--fix") && call.has("--show-fixes"))
        throw bad_call("--fix and --show-fixes exclude each other");
    if (call.has("--safe-only") && !call.has("--fix")) throw bad_call("--safe-only needs --fix");
    Workspace workspace(call);
    ChannelChecks channels(call);
    return Fleet(call, call.operands).run([&](const FeedstockPlace& place) {
        return lint_feedstock(call, workspace, channels, place);
    });
}

const Registration kLintCommand({
    .name = "lint",
    .rank = 50,
    .summary = "Find what is wrong with the matrix, name the line that did it, and prove a repair.",
    .operands = "[FEEDSTOCK...]",
    .flags = Flags{{"--fix", "", "Apply the verified repairs of errors. Never edits the pinning."},
                   {"--safe-only", "", "With --fix, apply only the repairs that are safe."},
                   {"--show-fixes", "", "Print each repair as a unified diff."},
                   {"--strict", "", "Exit 1 on a warning too."}} +
             resolve_flag() + settings_flag() + fleet_flags() +
             format_flag({"jsonl", "markdown", "github", "sarif"}) + common_flags(),
    .examples = {"varsolve lint cupy-feedstock --show-fixes",
                 "varsolve lint --strict --format github",
                 "varsolve lint feedstocks/ --format jsonl"},
    .run = run_lint,
});

}  // namespace
}  // namespace varsolve
