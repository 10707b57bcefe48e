#include "cli/fleet.hpp"
#include "cli/output.hpp"
#include "cli/workspace.hpp"
#include "compare/drift.hpp"
#include "report/changes.hpp"
#include "report/job_lists.hpp"
#include "smithy/matrix.hpp"

namespace varsolve {
namespace {

std::string check_verdict(const Matrix& matrix, const Drift& drift, const ListUpdate& lists) {
    if (matrix.failed()) return "the feedstock cannot be rendered";
    if (!drift.changes.empty()) return "a rerender is needed: " + count_changes(drift.changes);
    if (!lists.changes.empty())
        return "a rerender is needed: the CI files do not match the feedstock";
    return "up to date: " + counted(drift.committed.size(), "job file") +
           (lists.compared.empty() ? ""
                                   : " and " + counted(lists.compared.size(), "job list") +
                                         "; the scripts were not compared");
}

FeedstockResult check_feedstock(const Call& call, Workspace& workspace,
                                const FeedstockPlace& place) {
    const DiskTree tree(place.root);
    const Matrix matrix = render(workspace.open(tree, place).inputs);
    const Drift drift = find_drift(matrix, tree);
    const ListUpdate lists =
        matrix.failed() ? ListUpdate{} : update_lists(matrix, tree, drift.committed);

    Document document = document_for(matrix, drift.findings);
    if (is_one_of(format_of(call), {"github", "sarif"})) {
        append(document.findings, drift_findings(drift));
        append(document.findings, list_findings(lists, tree, place.root));
    }
    show_changes(document, drift.changes, check_verdict(matrix, drift, lists),
                 call.has("--verbose"));
    show_lists(document, lists, drift.changes.empty() || call.has("--verbose"));
    return {lists.changes.empty() ? drift.exit : Exit::Failed, std::move(document)};
}

Exit run_check(const Call& call) {
    Workspace workspace(call);
    return Fleet(call, call.operands).run([&](const FeedstockPlace& place) {
        return check_feedstock(call, workspace, place);
    });
}

const Registration kCheckCommand({
    .name = "check",
    .rank = 30,
    .summary = "Say whether a rerender would change the committed job files or job lists, and how.",
    .operands = "[FEEDSTOCK...]",
    .flags = verbose_flag() + settings_flag() + fleet_flags() +
             format_flag({"jsonl", "markdown", "github", "sarif"}) + common_flags(),
    .examples = {"varsolve check cupy-feedstock", "varsolve check --format github",
                 "varsolve check feedstocks/ --format jsonl"},
    .run = run_check,
});

}  // namespace
}  // namespace varsolve
