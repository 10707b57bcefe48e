#include "rerender/trial.hpp"

#include "lint/finding_counts.hpp"

namespace varsolve {

Trial::Trial(const Matrix& before, std::vector<FileChange> made, const LintOptions& options)
    : edits(std::move(made)), after(render(before.inputs.with(edits))) {
    if (!after.failed()) {
        changes = compare_renders(before, after);
        if (changes.empty() && !before.failed()) return;
    }
    findings =
        new_findings(lint(after.inputs, options).findings, lint(before.inputs, options).findings);
    std::erase_if(findings, [](const Finding& each) { return each.severity == Severity::Note; });
    if (after.failed() && std::ranges::count(findings, Severity::Error, &Finding::severity) == 0)
        append(findings, after.findings());
}

}  // namespace varsolve
