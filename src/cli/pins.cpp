#include <nlohmann/json.hpp>

#include "cli/channel_flags.hpp"
#include "cli/output.hpp"
#include "feedstock/inputs.hpp"
#include "report/gpu.hpp"
#include "solve/comparison.hpp"

namespace varsolve {
namespace {

Version version_flag(std::string_view flag, const std::string& text) {
    const auto version = numeric_version(text);
    if (version) return *version;
    throw bad_call(fmt::format("{} takes a version, not `{}`: {}", flag, text, version.reason()));
}

PinsQuery pins_query(const Call& call) {
    PinsQuery query{call.operands.front(), call.value("--provider").value_or("")};
    for (const std::string& text : call.values("--cuda")) {
        query.cudas.push_back(version_flag("--cuda", text));
    }
    if (const auto text = call.value("--glibc")) query.glibc = version_flag("--glibc", *text);
    const Strings platforms = call.values("--platform");
    if (platforms.size() > 1) throw bad_call("pins takes one --platform at a time");
    if (!platforms.empty()) query.platform = platform_option(platforms.front());
    return query;
}

/// The call, as far as it decides the table.
std::string pins_source(const Call& call) {
    std::string source = "varsolve pins " + call.operands.front();
    for (const char* flag : {"--channel", "--platform", "--as-of", "--glibc"}) {
        for (const std::string& value : call.values(flag)) {
            source += fmt::format(" {} {}", flag, shown_url(value));
        }
    }
    return source;
}

Exit run_pins(const Call& call) {
    Channels channels = channels_for(call);
    const PinTable table = find_pins(pins_query(call), channels, rules_for(call));
    Document document{.findings = table.findings};
    for (const Finding& warning : channels.warnings()) document.findings.push_back(warning);
    document.text = [&](const Style& style) { return pins_text(table.pins, style); };
    document.json = [&](Json& json) { json["pins"] = table.pins; };
    document.other_formats["rules"] = [&] { return pins_rules(table.pins, pins_source(call)); };
    print(call, std::move(document));
    return Exit::Fine;
}

const Registration kPinsCommand({
    .name = "pins",
    .rank = 80,
    .summary = "For each CUDA: the last version of a package supported, and the last available.",
    .operands = "PACKAGE[=VERSION]",
    .flags = Flags{{"--cuda", "X.Y", "Only this CUDA.", true},
                   {"--glibc", "VERSION",
                    "The machine's glibc; by default one as new as any build needs."}} +
             provider_flag() + common_flags() + format_flag({"rules"}),
    .examples = {"varsolve pins nccl --channel CHANNEL",
                 "varsolve pins nccl=2.8.4.1 --channel CHANNEL --as-of 2021-02-27",
                 "varsolve pins libnccl2 --cuda 11.8 --channel Packages.gz",
                 "varsolve pins cudnn --channel CHANNEL --format rules > cudnn-rules.yaml"},
    .run = run_pins,
});

}  // namespace
}  // namespace varsolve
