#include "solve/solve.hpp"

#include "cli/channel_flags.hpp"
#include "cli/job_files.hpp"
#include "cli/output.hpp"
#include "report/jobs.hpp"
#include "smithy/matrix.hpp"

namespace varsolve {
namespace {

void refuse_one_folder_for_both(const Call& call) {
    const auto out = call.value("--out");
    const auto configs = call.value("--emit-configs");
    const auto folder = [](const std::string& path) {
        return (fs::current_path() / path / "").lexically_normal();
    };
    if (out && configs && folder(*out) == folder(*configs)) {
        throw bad_call("--out and --emit-configs name the same folder",
                       "their files have the same names, so give each a folder of its own");
    }
}

/// Writes the files that the call asks for, and says so in a line for each folder.
std::string write_solution(const Call& call, const Matrix& matrix, const Solution& solution) {
    std::string written;
    const auto write = [&](const std::string& folder, const std::vector<Job>& jobs,
                           std::string_view noun) {
        write_job_files(folder, jobs);
        written += fmt::format("wrote {} to {}\n", counted(jobs.size(), noun), printable(folder));
    };
    if (const auto folder = call.value("--out")) write(*folder, solution.jobs, "job file");
    if (const auto folder = call.value("--emit-configs")) {
        std::vector<Job> configs;
        for (const Job& job : solution.jobs) {
            append(configs, variant_configs(job, matrix));
        }
        write(*folder, configs, "variant config");
    }
    return written;
}

Exit run_solve(const Call& call) {
    refuse_one_folder_for_both(call);
    Workspace workspace(call);
    const Feedstock feedstock = workspace.open(workspace.place());
    const RuleSet rules = rules_for(call, feedstock);
    const Matrix matrix = render(feedstock.inputs);
    Solution solution = solve(matrix, rules);
    ChannelChecks channels(call);
    if (ChannelCheck* check = channels.find(feedstock)) check->apply(solution, matrix, rules);

    Document document = document_for(matrix, matrix.findings());
    append(document.findings, solution.findings);
    document.json = [&](Json& json) { add_solution_json(json, solution); };
    if (!matrix.failed()) {
        document.text = [&, written = write_solution(call, matrix, solution)](const Style& style) {
            return solution_text(solution, style) + written;
        };
        if (solution.jobs.size() <= kGithubMatrixJobs) {
            document.other_formats["github-matrix"] = [&] {
                return github_matrix_text(solution, matrix);
            };
        }
        const auto refusal = github_matrix_refusal(solution, matrix);
        if (refusal && format_of(call) == "github-matrix") document.findings.push_back(*refusal);
    }
    const Exit exit = std::max(matrix.exit(), exit_for(document.findings));
    print(call, std::move(document));
    return exit;
}

const Registration kSolveCommand({
    .name = "solve",
    .rank = 10,
    .summary = "Give the matrix with impossible variants pruned and last-supported pins enforced.",
    .operands = "[FEEDSTOCK]",
    .flags = Flags{{"--out", "DIR", "Write the solved job files into this folder."},
                   {"--emit-configs", "DIR",
                    "Write variant configs into this folder, to give one at a time to "
                    "`conda-build -m` or `rattler-build -m`."}} +
             resolve_flag() + format_flag({"github-matrix"}) + common_flags(),
    .examples = {"varsolve solve examples/cuda-recipe",
                 "varsolve solve cupy-feedstock --platform linux-64 --emit-configs solved",
                 "varsolve solve --rules our-rules.yaml --format github-matrix"},
    .run = run_solve,
});

}  // namespace
}  // namespace varsolve
