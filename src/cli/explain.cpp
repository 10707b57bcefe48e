#include "explain/explain.hpp"

#include <nlohmann/json.hpp>

#include "cli/output.hpp"
#include "cli/pinning_age.hpp"
#include "cli/workspace.hpp"
#include "explain/find_job.hpp"
#include "feedstock/stray_files.hpp"
#include "repair/lint.hpp"
#include "report/explanation.hpp"
#include "report/packages.hpp"
#include "smithy/matrix.hpp"

namespace varsolve {
namespace {

/// No key has a hyphen, so a package's name stands for its key.
std::string key_option(std::string_view text) { return replace_all(trim(text), "-", "_"); }

Wanted wanted_option(std::string_view text) {
    const std::size_t equals = text.find('=');
    Wanted wanted{key_option(text.substr(0, equals))};
    if (equals != std::string_view::npos) wanted.value = trim(text.substr(equals + 1));
    if (wanted.key.empty() || wanted.value.empty()) {
        throw bad_call(fmt::format("--why-not takes KEY=VALUE, not `{}`", text),
                       "for example: --why-not python=3.13");
    }
    return wanted;
}

Exit explain_job(const Call& call, const std::string& name) {
    if (call.has("--key") || call.has("--why-not"))
        throw bad_call("--job goes with neither --key nor --why-not");
    if (format_of(call) == "html") throw bad_call("--job has no HTML", "use text or json");
    Workspace workspace(call);
    const Matrix matrix = render(workspace.open(workspace.place()).inputs);
    Document document = document_for(matrix, matrix.findings());
    std::vector<JobPackages> jobs;
    if (!matrix.failed()) {
        jobs = render_packages(matrix, &find_job(matrix, name));
        append(document.findings, failures_of(matrix, jobs));
        document.text = [&](const Style& style) { return job_text(jobs.front(), style); };
    }
    document.json = [&](Json& json) {
        json["job"] = jobs.empty() ? Json() : job_packages_json(jobs.front());
    };
    print(call, document);
    return std::max(matrix.exit(), exit_of(jobs));
}

std::vector<Finding> lint_findings(const Feedstock& feedstock, const RuleSet& rules) {
    Inputs inputs = feedstock.inputs;
    add_files_for_lint(inputs, DiskTree(inputs.root));
    std::vector<Finding> findings =
        lint(inputs, {.rules = rules, .settings = feedstock.settings}).findings;
    note_if_without_feedstock(inputs, findings);
    return findings;
}

Exit run_explain(const Call& call) {
    if (const auto name = call.value("--job")) return explain_job(call, *name);
    Question question;
    if (const auto text = call.value("--key")) question.key = key_option(*text);
    if (const auto text = call.value("--why-not")) question.why_not = wanted_option(*text);
    Workspace workspace(call);
    const Feedstock feedstock = workspace.open(workspace.place());
    const RuleSet rules = rules_for(call, feedstock);
    const Matrix matrix = render(feedstock.inputs);
    const Solution solution = solve(matrix, rules);
    const Explanation explanation = explain(matrix, solution, std::move(question));

    Document document = document_for(matrix, matrix.findings());
    document.text = [&](const Style& style) { return explanation_text(explanation, style); };
    document.json = [&](Json& json) { add_explanation(json, explanation); };
    document.html = [&] {
        document.pinning_date = pinning_date(document.pinning);
        return explanation_html(
            explanation, {solution, render_packages(matrix), lint_findings(feedstock, rules)},
            document);
    };
    print(call, document);
    return matrix.exit();
}

const Registration kExplainCommand({
    .name = "explain",
    .rank = 60,
    .summary = "Show the matrix file by file, where a value came from, or why one is missing.",
    .operands = "[FEEDSTOCK]",
    .flags =
        Flags{{"--key", "KEY", "Show this key's table, and the history of each of its values."},
              {"--why-not", "KEY=VALUE", "Name the line that keeps this value out of the matrix."},
              {"--job", "NAME",
               "Show what this job makes and needs, line by line. Any part of the name that only "
               "one job has will do."}} +
        format_flag({"html"}) + common_flags(),
    .examples = {"varsolve explain --why-not python=3.13",
                 "varsolve explain --key cuda_compiler_version",
                 "varsolve explain --format html > matrix.html"},
    .run = run_explain,
});

}  // namespace
}  // namespace varsolve
