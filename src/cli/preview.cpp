#include <nlohmann/json.hpp>

#include "cli/channel_flags.hpp"
#include "cli/output.hpp"
#include "cli/workspace.hpp"
#include "edit/edit.hpp"
#include "report/findings.hpp"
#include "report/jobs.hpp"
#include "rerender/new_platform.hpp"
#include "rerender/trial.hpp"

namespace varsolve {
namespace {

Finding without_jobs(const Matrix& matrix, const PlatformMatrix& platform) {
    Finding finding{.rule = "no-valid-job",
                    .message = fmt::format("{} would have no job", platform.platform.str()),
                    .feedstock = matrix.inputs.root};
    for (const Decision& skip : platform.recipe.skips()) {
        if (skip.decided.file != nullptr)
            finding.culprits.emplace_back(skip.decided.whole_line(), "skips it");
    }
    if (finding.culprits.empty()) {
        finding.notes = {
            "a noarch package is built only on the platforms under noarch_platforms, and installs "
            "on the others too"};
    } else {
        finding.where = finding.culprits[0];
    }
    return finding;
}

Exit run_preview(const Call& call) {
    if (call.has("--platform")) throw bad_call("preview takes the platform as its first argument");
    const Platform platform = platform_option(call.operands[0]);
    const auto named_host = call.value("--build-platform");
    Workspace workspace(call);
    ChannelChecks channels(call);
    const Feedstock feedstock =
        workspace.open(place_named(call, call.operands.size() > 1 ? call.operands[1] : "."));
    if (feedstock.inputs.is_bare())
        throw bad_call("a bare recipe has no conda-forge.yml", "use `varsolve render --platform`");
    const Matrix before = render(feedstock.inputs);
    if (before.failed()) {
        print(call, document_for(before, before.findings()));
        return before.exit();
    }
    std::vector<FileChange> edits;
    if (named_host || before.find(platform.str()) == nullptr) {
        edits = compose({}, {enabling_platform(feedstock.inputs, platform,
                                               named_host ? platform_option(*named_host)
                                                          : usual_build_platform(platform))});
    }
    const Trial trial(before, edits,
                      {.rules = rules_for(call, feedstock),
                       .settings = feedstock.settings,
                       .channels = channels.find(feedstock),
                       .repairs = false});
    const PlatformMatrix* rendered =
        trial.after.failed() ? nullptr : trial.after.find(platform.str());
    const std::vector<Job> jobs = rendered != nullptr ? rendered->jobs : std::vector<Job>{};
    Document document = document_for(before, trial.findings);
    if (rendered != nullptr && jobs.empty())
        document.findings.push_back(without_jobs(trial.after, *rendered));
    const Exit exit = std::max(trial.after.exit(), exit_for(document.findings));
    const std::string diff = unified_diff(edits);
    document.json = [&](Json& json) {
        json["jobs"] = jobs;
        json["diff"] = diff;
    };
    document.text = [&, tally = count_findings(document.findings)](const Style& style) {
        const std::string how =
            edits.empty() ? fmt::format("conda-forge.yml enables {} already.\n", platform.str())
                          : "To enable it:\n" + diff_text(diff, style);
        return (jobs.empty() ? "" : jobs_text(jobs, style) + "\n" + how + "\n") +

               style.paint(Style::Ink::Bold,
                           fmt::format("{}, {}", counted(jobs.size(), "job"), tally)) +
               "\n";
    };
    print(call, std::move(document));
    return exit;
}

const Registration kPreviewCommand({
    .name = "preview",
    .rank = 68,
    .summary =
        "Show the jobs and findings that a further platform would have, and the lines to add.",
    .operands = "PLATFORM [FEEDSTOCK]",
    .flags = Flags{{"--build-platform", "PLATFORM", "Cross-compile from this platform."}} +
             format_flag() + common_flags(),
    .examples = {"varsolve preview osx-arm64",
                 "varsolve preview linux-aarch64 cupy-feedstock --build-platform linux-64"},
    .run = run_preview,
});

}  // namespace
}  // namespace varsolve
