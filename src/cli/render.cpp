#include "smithy/matrix.hpp"

#include <nlohmann/json.hpp>

#include "cli/job_files.hpp"
#include "cli/output.hpp"
#include "cli/workspace.hpp"
#include "report/jobs.hpp"

namespace varsolve {
namespace {

Exit run_render(const Call& call) {
    const auto out = call.value("--out");
    if (out && call.has("--write")) throw bad_call("--out and --write exclude each other");
    if (call.has("--force") && !call.has("--write")) throw bad_call("--force goes with --write");
    Workspace workspace(call);
    const FeedstockPlace place = workspace.place();
    const DiskTree tree(place.root);
    const Matrix matrix = render(workspace.open(tree, place).inputs);
    const std::vector<Job> jobs = matrix.jobs();

    Document document = document_for(matrix, matrix.findings());
    document.json = [&](Json& json) { json["jobs"] = jobs; };
    if (!matrix.failed()) {
        std::string written;
        if (out) {
            write_job_files(*out, jobs);
            written = fmt::format("wrote {} to {}", counted(jobs.size(), "job file"), *out);
        } else if (call.has("--write")) {
            written = rerender(matrix, tree, call.has("--force"), document.findings);
        }
        document.text = [&jobs, written](const Style& style) {
            return jobs_text(jobs, style) +
                   (written.empty() ? "" : "\n" + printable(written) + "\n");
        };
    }
    print(call, std::move(document));
    return matrix.exit();
}

const Registration kRenderCommand({
    .name = "render",
    .rank = 20,
    .summary = "Give the job files that conda-smithy would, faults included.",
    .operands = "[FEEDSTOCK]",
    .flags =
        Flags{{"--out", "DIR", "Write the job files into this folder."},
              {"--write", "",
               "Update .ci_support: write the job files, and delete stale ones and the migrators "
               "that a new enough pinning shows finished. Refuses when job names change, since the "
               "CI workflows name them."},
              {"--force", "", "With --write: go on when job names change."}} +
        format_flag() + common_flags(),
    .examples = {"varsolve render cupy-feedstock --out jobs", "varsolve render --write",
                 "varsolve render --platform linux-64 --format json"},
    .run = run_render,
});

}  // namespace
}  // namespace varsolve
