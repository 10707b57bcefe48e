#include "report/blame.hpp"

#include "cli/output.hpp"
#include "cli/workspace.hpp"
#include "compare/drift.hpp"
#include "rerender/list_update.hpp"

namespace varsolve {
namespace {

Exit run_blame(const Call& call) {
    Workspace workspace(call);
    const FeedstockPlace place = workspace.place();
    const DiskTree tree(place.root);
    const Matrix matrix = render(workspace.open(tree, place).inputs);
    const Drift drift = find_drift(matrix, tree);
    Document document = document_for(matrix, matrix.findings());
    Blame blame = drift.changes.empty() ? Blame{} : find_blame(matrix.inputs, drift.changes);
    append(document.findings, blame.findings);
    if (!matrix.failed() && drift.changes.empty() &&
        !update_lists(matrix, tree, drift.committed).changes.empty()) {
        document.findings.push_back(
            {.rule = "history-not-searched",
             .severity = Severity::Note,
             .message = "the CI files do not match the feedstock, and blame follows only job files",
             .notes = {"`varsolve check` shows how they differ"},
             .feedstock = place.root});
    }
    const Exit exit = std::max(matrix.exit(), blame.exit);
    show_blame(document, std::move(blame), call.has("--verbose"));
    if (matrix.failed()) {
        document.text = [](const Style&) { return "the feedstock cannot be rendered\n"; };
        document.markdown = nullptr;
    }
    print(call, std::move(document));
    return exit;
}

const Registration kBlameCommand({
    .name = "blame",
    .rank = 35,
    .summary =
        "Name the commit of the pinning or the feedstock behind each change that check finds.",
    .operands = "[FEEDSTOCK]",
    .flags = verbose_flag() + format_flag({"markdown"}) + common_flags(),
    .examples = {"varsolve blame cupy-feedstock --pinning conda-forge-pinning-feedstock",
                 "varsolve blame --pinning ../conda-forge-pinning-feedstock@2026-08-20"},
    .run = run_blame,
});

}  // namespace
}  // namespace varsolve
