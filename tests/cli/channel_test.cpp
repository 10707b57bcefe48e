#include "support/channel.hpp"

#include <doctest/doctest.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "support/paths.hpp"

namespace varsolve::testing {
namespace {

/// Runs a command on a corpus case, with the channel of February 2021.
Outcome run_with_old_channel(const fs::path& shared, const std::string& name, Strings call) {
    const fs::path folder = shared / "corpus/cases" / name;
    const std::string pinning =
        nlohmann::json::parse(std::ifstream(folder / "case.json"))["pinning"];
    call.insert(call.end(), {folder / "feedstock", "--pinning", shared / "corpus/pinning" / pinning,
                             "--channel", shared / "channels/conda-forge-2021-02", "--emulate=3.57",
                             "--format=json"});
    return run_varsolve(call);
}

Strings messages_of_rule(const Outcome& outcome, std::string_view rule) {
    const auto result = nlohmann::json::parse(outcome.out);
    Strings messages;
    for (const auto& finding : result.at("findings")) {
        if (finding.at("rule") == rule) messages.push_back(finding.at("message"));
    }
    std::ranges::sort(messages);
    return messages;
}

}  // namespace

TEST_CASE("solve takes its channels from the call, or else from the feedstock's settings") {
    const Scratch folder({{"meta.yaml",
                           "package: {name: ring, version: '1'}\n"
                           "requirements:\n  host:\n    - nccl 2.16.5\n"},
                          {".varsolve.yaml", "version: 1\nchannels: [.]\n"}});
    folder.write(two_cuda_channel());
    const Strings call{"solve", folder.path(), "--platform=linux-64", "--format=json"};
    CHECK(messages_of_rule(run_varsolve(call), "channel-conflict") ==
          Strings{"the channels have no build of nccl 2.16.5.*"});

    folder.write({{"later.json", repodata_text({{"nccl", "2.16.5.1"}})}});
    Strings later = call;
    later.push_back("--channel=" + folder / "later.json");
    CHECK(run_varsolve(later).exit == 0);
    later.emplace_back("--as-of=last week");
    CHECK(run_varsolve(later).exit == 2);
}

TEST_CASE("without rules, the channel rejects CuPy's cos6 with CUDA 11.0" * needs_shared()) {
    const fs::path folder = shared("");
    const Outcome outcome =
        run_with_old_channel(folder, "cupy-pr102-broken", {"solve", "--rules=none"});
    CHECK(outcome.exit == 1);
    CHECK(messages_of_rule(outcome, "channel-conflict") ==
          Strings{"CUDA 11.0 cannot be installed with glibc 2.12"});
    const auto result = nlohmann::json::parse(outcome.out);
    CHECK(result.at("jobs").size() == 6);
    CHECK(result.at("lost").at(0).at("value") == "11.0");
}

TEST_CASE("lint warns of the CUDA versions that the next NCCL leaves behind" * needs_shared()) {
    const fs::path folder = shared("");
    const Outcome outcome =
        run_with_old_channel(folder, "cupy-pr102-fixed", {"lint", "--as-of=2021-02-26T17:00:51"});
    std::string messages;
    for (const std::string& message : messages_of_rule(outcome, "newest-build-drops-cuda"))
        messages += message;
    for (const char* cuda : {"9.2", "10.0", "10.1"})
        CHECK(messages.find(cuda) != std::string::npos);
    CHECK(messages.find("10.2") == std::string::npos);
}

TEST_CASE("CuPy's lowered pins were all available" * needs_shared()) {
    const fs::path folder = shared("");
    const Outcome outcome = run_with_old_channel(folder, "cupy-pr102-fixed", {"solve"});
    CHECK(outcome.exit == 0);
    const auto result = nlohmann::json::parse(outcome.out);
    CHECK(result.at("jobs").size() == 42);
    CHECK(result.at("lowered").size() == 24);
    for (const auto& lowered : result.at("lowered")) CHECK(lowered.at("available") == true);
}

}  // namespace varsolve::testing
