#include <nlohmann/json.hpp>

#include "cli/channel_flags.hpp"
#include "cli/output.hpp"
#include "report/gpu.hpp"

namespace varsolve {
namespace {

Exit run_stack(const Call& call) {
    for (const std::string& platform : call.values("--platform")) {
        if (platform_option(platform).str() == "linux-64") continue;
        throw bad_call(fmt::format("stack knows the builds for linux-64, not for {}", platform));
    }
    StackQuery query{.requests = call.operands,
                     .gpu = call.value("--gpu").value_or(""),
                     .provider = call.value("--provider").value_or("")};
    query.format = call.value("--build").value_or(query.format);
    Channels channels = channels_for(call);
    const Stacks stacks = find_stacks(query, channels, rules_for(call));
    Document document{.findings = stacks.findings};
    for (const Finding& warning : channels.warnings()) document.findings.push_back(warning);
    document.text = [&](const Style& style) { return stacks_text(stacks, query.gpu, style); };
    document.json = [&](Json& json) { json["stacks"] = stacks.stacks; };
    print(call, std::move(document));
    return exit_for(stacks.findings);
}

const Registration kStackCommand({
    .name = "stack",
    .rank = 90,
    .summary = "Which CUDA, NCCL and PyTorch builds fit together and run on a GPU?",
    .operands = "[NAME=VERSION...]",
    .flags = Flags{{"--gpu", "GPU", "A name such as H100, or a compute capability such as 9.0."},
                   {"--build",
                    "KIND",
                    "PyTorch's wheels, the default, or its own conda packages.",
                    false,
                    {"wheel", "conda"}}} +
             provider_flag() + common_flags() + format_flag(),
    .examples = {"varsolve stack --gpu H100 pytorch=2.0.1", "varsolve stack --gpu sm_120 cuda=12",
                 "varsolve stack pytorch=2.1.2 cuda=12.1 nccl=2.19.3 --provider apt"},
    .run = run_stack,
});

}  // namespace
}  // namespace varsolve
