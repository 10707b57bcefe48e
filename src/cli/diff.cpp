#include "cli/diff_sides.hpp"
#include "cli/output.hpp"
#include "cli/workspace.hpp"
#include "feedstock/inputs.hpp"
#include "feedstock/surroundings.hpp"
#include "feedstock/tree.hpp"
#include "report/changes.hpp"
#include "report/packages.hpp"
#include "smithy/matrix.hpp"

namespace varsolve {
namespace {

/// The base's files are not the ones on disk, so the finding names its place only in words.
Finding finding_in_base(const Finding& cause, const std::string& base, const std::string& folder) {
    Finding finding{
        .rule = cause.rule,
        .message = fmt::format("the base {} cannot be rendered: {}", base, cause.message),
        .feedstock = folder,
        .platforms = cause.platforms};
    if (cause.where.file) finding.notes.push_back("there, see " + cause.where.str());
    return finding;
}

/// The changes from `base` to `head`. A base on which conda-smithy fails, or which does not have
/// the folder yet, builds nothing: the change under review may be the very one that mends it.
/// It leaves the base's render in `old`.
std::vector<JobChange> changes_since(const Tree& tree, const std::string& base, const Matrix& head,
                                     LoadAs load_as, std::vector<Finding>& findings, Matrix& old) {
    const std::string& folder = head.inputs.root;
    if (tree.list("").empty()) return compare_with_files({}, head);
    try {
        Inputs inputs = load_feedstock(tree, base, load_as);
        // Of a bare folder with both kinds of recipe, the same one is read on either side.
        if (FilePtr same = inputs.is_bare() ? tree.read(head.inputs.recipe->path()) : nullptr;
            same && inputs.recipe_folder() == head.inputs.recipe_folder()) {
            inputs.recipe = std::move(same);
        }
        inputs = with_options_of(head.inputs, std::move(inputs));
        add_surroundings(inputs, tree);
        old = render(inputs);
        for (const Finding& finding : old.findings()) {
            if (old.failed() && finding.severity == Severity::Error)
                throw Error(old.exit(), finding);
        }
        return compare_renders(old, head);
    } catch (const Error& error) {
        Finding finding = finding_in_base(error.finding(), base, folder);
        if (error.exit() != Exit::Failed) throw Error(error.exit(), finding);
        finding.severity = Severity::Warning;
        finding.notes.emplace_back("so every job counts as added");
        findings.push_back(std::move(finding));
        return compare_with_files({}, head);
    }
}

Exit run_diff(const Call& call) {
    const auto base = call.value("--base");
    if (!base) {
        throw bad_call("diff needs --base REV|DIR",
                       "for example: varsolve diff --base origin/main");
    }
    Workspace workspace(call);
    const FeedstockPlace place = workspace.place();
    const DiffSides sides = diff_sides(*base, place.root, call.has("--direct"), reads_bare(call));
    const Matrix head = render(workspace.open(*sides.head, place).inputs);

    Document document = document_for(head, head.findings());
    if (sides.warning) document.findings.push_back(*sides.warning);
    std::vector<JobChange> changes;
    Matrix old;
    if (!head.failed())
        changes = changes_since(*sides.base, *base, head, place.load_as, document.findings, old);
    show_changes(document, changes,
                 head.failed()
                     ? "the feedstock cannot be rendered"
                     : fmt::format("{} since {}", count_changes(changes), sides.base_name),
                 call.has("--verbose"));
    bool differs = !changes.empty();
    Exit exit = head.exit();
    if (call.has("--packages") && !head.failed()) {
        const std::vector<JobPackages> after = render_packages(head);
        const auto before = old.failed() ? std::vector<JobPackages>{} : render_packages(old);
        append(document.findings, failures_of(head, after));
        for (const Finding& failure : failures_of(old, before)) {
            Finding& finding =
                document.findings.emplace_back(finding_in_base(failure, *base, head.inputs.root));
            finding.severity = Severity::Warning;
            finding.notes.emplace_back("so the packages of those jobs count as added");
        }
        const std::vector<PackageChange> packages = compare_packages(before, after, changes);
        show_package_changes(document, packages);
        differs = differs || !packages.empty();
        exit = exit_of(after);
    }
    print(call, std::move(document));
    return call.has("--exit-code") && differs ? std::max(exit, Exit::Failed) : exit;
}

const Registration kDiffCommand({
    .name = "diff",
    .rank = 40,
    .summary = "Show what a change does to the matrix, apart from the pinning's drift.",
    .operands = "[FEEDSTOCK]",
    .flags =
        Flags{{"--base", "REV|DIR",
               "The folder to compare with, or a git revision, which stands for its merge base "
               "with HEAD. A...B compares two revisions. Both sides get the same pinning."},
              {"--direct", "", "Compare with the revision itself, not with the merge base."},
              {"--packages", "", "Also compare the packages of each job, and their requirements."},
              {"--exit-code", "", "Exit with 1 if the matrix changes."}} +
        verbose_flag() + settings_flag() + format_flag({"markdown"}) + common_flags(),
    .examples = {"varsolve diff --base origin/main", "varsolve diff --base main...topic",
                 "varsolve diff cupy-feedstock --base old-cupy-feedstock --format markdown"},
    .run = run_diff,
});

}  // namespace
}  // namespace varsolve
