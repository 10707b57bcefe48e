#include "cli/channel_flags.hpp"
#include "cli/fleet.hpp"
#include "cli/output.hpp"
#include "report/resolution.hpp"
#include "solve/environments/resolver.hpp"

namespace varsolve {
namespace {

FeedstockResult resolve_feedstock(const Call& call, Workspace& workspace, ChannelChecks& channels,
                                  const FeedstockPlace& place) {
    const Feedstock feedstock = workspace.open(place);
    const Matrix matrix = render(feedstock.inputs);
    FeedstockResult result{matrix.exit(), document_for(matrix, matrix.findings())};
    if (matrix.failed()) return result;
    Resolution resolution = static_cast<Resolver*>(channels.find(feedstock))
                                ->resolve(matrix, rules_for(call, feedstock));
    result.exit = resolution.exit();
    show_resolution(result.document, std::move(resolution), place.root, call.has("--verbose"));
    return result;
}

Exit run_resolve(Call call) {
    call.flags["--resolve"];
    Workspace workspace(call);
    ChannelChecks channels(call);
    return Fleet(call, call.operands).run([&](const FeedstockPlace& place) {
        return resolve_feedstock(call, workspace, channels, place);
    });
}

const Registration kResolveCommand({
    .name = "resolve",
    .rank = 55,
    .summary = "Will each job's build, host, run and test environments solve?",
    .operands = "[FEEDSTOCK...]",
    .flags = Flags{{"--verbose", "", "Show each package's final name and run requirements."}} +
             fleet_flags() + format_flag({"jsonl", "markdown", "github", "sarif"}) + common_flags(),
    .examples = {"varsolve resolve cupy-feedstock",
                 "varsolve resolve --platform linux-64 --channel conda-forge --verbose",
                 "varsolve resolve feedstocks/ --format jsonl"},
    .run = run_resolve,
});

}  // namespace
}  // namespace varsolve
