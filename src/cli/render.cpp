#include "smithy/matrix.hpp"

#include <nlohmann/json.hpp>

#include "cli/job_files.hpp"
#include "cli/output.hpp"
#include "cli/workspace.hpp"
#include "edit/edit.hpp"
#include "report/findings.hpp"
#include "report/job_lists.hpp"
#include "report/jobs.hpp"
#include "report/packages.hpp"

namespace varsolve {
namespace {

void rerender(const Call& call, const Matrix& matrix, const DiskTree& tree, Document& document) {
    if (matrix.inputs.is_staged) {
        throw bad_call("a recipe of staged-recipes has no feedstock to write to yet",
                       "--out DIR writes the job files that it will get");
    }
    const bool is_dry_run = call.has("--dry-run");
    const Rerender plan(matrix, tree, {.force = call.has("--force")});
    if (!is_dry_run) write_changes(tree, plan.changes);
    append(document.findings, plan.findings);
    document.json = [jobs = document.json, changes = plan.changes, is_dry_run](Json& json) {
        jobs(json);
        add_rerender_json(json, changes, is_dry_run);
    };
    document.text = [&matrix, plan, is_dry_run](const Style& style) {
        return (is_dry_run ? diff_text(unified_diff(plan.changes), style)
                           : jobs_text(matrix.jobs(), style) + "\n") +
               rerender_text(plan, matrix.inputs.root, is_dry_run);
    };
}

Exit run_render(const Call& call) {
    const auto out = call.value("--out");
    if (out && call.has("--write")) throw bad_call("--out and --write exclude each other");
    for (const char* flag : {"--force", "--dry-run"}) {
        if (call.has(flag) && !call.has("--write"))
            throw bad_call(fmt::format("{} goes with --write", flag));
    }
    if (call.has("--packages") && call.has("--write"))
        throw bad_call("--packages and --write exclude each other");
    Workspace workspace(call);
    const FeedstockPlace place = workspace.place();
    const DiskTree tree(place.root);
    const Matrix matrix = render(workspace.open(tree, place).inputs);
    const std::vector<Job> jobs = matrix.jobs();

    Document document = document_for(matrix, matrix.findings());
    document.json = [&](Json& json) { json["jobs"] = jobs; };
    const bool with_packages = call.has("--packages") && !matrix.failed();
    std::vector<JobPackages> packages;
    if (with_packages) {
        packages = render_packages(matrix);
        append(document.findings, failures_of(matrix, packages));
        document.json = [&](Json& json) {
            Json& list = json["jobs"] = Json::array();
            for (const JobPackages& job : packages) list.push_back(job_packages_json(job));
        };
    }
    if (!matrix.failed() && call.has("--write")) {
        rerender(call, matrix, tree, document);
    } else if (!matrix.failed()) {
        std::string written;
        if (out) {
            write_job_files(*out, jobs);
            written = fmt::format("wrote {} to {}", counted(jobs.size(), "job file"), *out);
        }
        document.text = [&, written](const Style& style) {
            return (with_packages ? packages_text(packages, style) : jobs_text(jobs, style)) +
                   (written.empty() ? "" : "\n" + printable(written) + "\n");
        };
    }
    print(call, std::move(document));
    return std::max(matrix.exit(), exit_of(packages));
}

const Registration kRenderCommand({
    .name = "render",
    .rank = 20,
    .summary = "Give the job files that conda-smithy would, faults included.",
    .operands = "[FEEDSTOCK]",
    .flags =
        Flags{
            {"--out", "DIR", "Write the job files into this folder."},
            {"--write", "",
             "Rerender: write the job files, update the job lists of the workflows, README.md and "
             "pixi.toml, and delete the migrators that a new enough pinning shows finished."},
            {"--dry-run", "", "With --write: print the diff, and change nothing."},
            {"--force", "", "With --write: write the job files even if the lists cannot follow."},
            {"--packages", "",
             "Show the packages that each job makes. JSON has their requirements too."}} +
        format_flag() + common_flags(),
    .examples = {"varsolve render cupy-feedstock --out jobs", "varsolve render --write",
                 "varsolve render --platform linux-64 --format json"},
    .run = run_render,
});

}  // namespace
}  // namespace varsolve
