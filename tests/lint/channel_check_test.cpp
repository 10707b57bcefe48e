#include "solve/pin_check.hpp"

#include <doctest/doctest.h>

#include <future>

#include "feedstock/inputs.hpp"
#include "smithy/matrix.hpp"
#include "support/channel.hpp"

namespace varsolve::testing {
namespace {

/// A bare recipe for CUDA 10.2 and 11.0, beside two_cuda_channel().
struct ChannelCase {
    ChannelCase(const Strings& host, const Strings& config, const char* as_of = "2021-02-01")
        : check({channel.path()}, {.as_of = parse_as_of(as_of)}) {
        std::string variants =
            "cuda_compiler: nvcc\ncuda_compiler_version:\n  - '10.2'\n  - '11.0'\n";
        for (const std::string& line : config) variants += line + "  #\n";
        const Scratch recipe({{"meta.yaml",
                               "package: {name: ring, version: '1'}\nrequirements:\n"
                               "  build:\n    - {{ compiler('cuda') }}  # [cdt_name != 'unused']\n"
                               "  host:\n    - " +
                                   join(host, "\n    - ") + "\n"},
                              {"conda_build_config.yaml", variants}});
        Inputs inputs = load_feedstock(DiskTree(recipe.path()), "ring");
        inputs.platforms = {{"linux", "64"}};
        matrix = render(inputs);
        REQUIRE_FALSE(matrix.failed());
    }

    Strings lint() {
        Strings lines;
        for (const Finding& finding : check.findings(matrix, rules, {})) {
            lines.push_back(fmt::format("{}: {}", to_string(finding.severity), finding.message));
        }
        return lines;
    }

    Solution solved() {
        Solution solution = solve(matrix, rules);
        check.apply(solution, matrix, rules);
        return solution;
    }

    Scratch channel{two_cuda_channel()};
    PinCheck check;
    RuleSet rules = RuleSet::without_builtin();
    Matrix matrix;
};

RuleSet nccl_limited_to(const std::string& version) {
    return RuleSet::without_builtin(
        {SourceFile::make("limit.yaml",
                          "version: 1\nrules:\n  limit:\n    reason: a test\n    source: a test\n"
                          "    package: nccl\n    last_supported: {10.2: " +
                              version + "}\n")});
}

}  // namespace

TEST_CASE("the channel alone rejects a CUDA that needs a newer glibc") {
    ChannelCase old({"nccl"}, {"cdt_name: cos6", "docker_image: linux-anvil-cos7-cuda"});
    CHECK(old.lint() == Strings{"error: CUDA 11.0 cannot be installed with glibc 2.12"});
    const Solution solution = old.solved();
    CHECK(solution.jobs.size() == 1);
    CHECK(solution.pruned.at(0).rule == "channel-conflict");
    CHECK(has_text(solution.pruned.at(0).reason, "needs __glibc >=2.17"));
    CHECK(solution.lost.at(0).value.text == "11.0");
    CHECK(ChannelCase({"nccl"}, {"cdt_name: cos7"}).lint().empty());
}

TEST_CASE("a pin must have a build for the job's CUDA") {
    CHECK(ChannelCase({"nccl", "cudnn"}, {"cudnn: 8"}).lint() ==
          Strings{"error: cudnn 8.* cannot be installed with CUDA 10.2"});
    CHECK(ChannelCase({"nccl 2.16.5"}, {}).lint() ==
          Strings{"error: the channels have no build of nccl 2.16.5.*"});
    CHECK(ChannelCase({"cudnn"}, {"cudnn: [7, 8]", "zip_keys: [[cudnn, cuda_compiler_version]]"})
              .lint()
              .empty());
}

TEST_CASE("a fault that stands on two lines is one finding") {
    ChannelCase twice({"nccl 2.16.5  # [cuda_compiler_version == '10.2']",
                       "nccl 2.16.5  # [cuda_compiler_version == '11.0']"},
                      {});
    const auto findings = twice.check.findings(twice.matrix, twice.rules, {});
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].culprits.size() == 2);
}

TEST_CASE("what the channels lack altogether is unknown") {
    ChannelCase partial({"nccl", "python 3.9", "pip"}, {});
    CHECK(partial.lint() == Strings{"note: not checked, since the channels lack python"});
    CHECK(partial.solved().jobs.size() == 2);
}

TEST_CASE("a library that needs a newer glibc than the target still builds in a newer image") {
    const Strings host{"cudnn 8.1  # [cuda_compiler_version == '11.0']"};
    CHECK(ChannelCase(host, {"cdt_name: cos7", "docker_image: linux-anvil-x86_64:alma9"}).lint() ==
          Strings{"note: cudnn 8.1.* cannot be installed with glibc 2.17"});
    CHECK(ChannelCase(host, {"cdt_name: cos7", "docker_image: linux-anvil-x86_64:cos7"}).lint() ==
          Strings{"error: cudnn 8.1.* cannot be installed with glibc 2.17"});
}

TEST_CASE("a job that lives on an older build number gets a warning") {
    CHECK(ChannelCase({"nccl"}, {"nccl: 2.8.4"}, "2021-03-02").lint() ==
          Strings{"warning: nccl 2.8.4.1 installs with CUDA 10.2 only through its older build 0: "
                  "build 1 dropped that CUDA"});
    CHECK(ChannelCase({"nccl"}, {"nccl: 2.8.4"}, "2021-02-28").lint().empty());
}

TEST_CASE("a lowered pin says whether it is available") {
    for (const char* requirement : {"nccl", "nccl {{ nccl }}"}) {
        ChannelCase pinned({requirement}, {"nccl: 2.8.4"});
        pinned.rules = nccl_limited_to("2.7.8");
        CHECK(pinned.solved().lowered.at(0).available == true);
        CHECK(pinned.solved().findings.empty());

        pinned.rules = nccl_limited_to("2.7.9");
        const Solution solution = pinned.solved();
        CHECK(solution.lowered.at(0).available == false);
        CHECK(solution.jobs.size() == 2);
        CHECK(solution.findings.at(0).message == "the channels have no build of nccl 2.7.9.*");
    }
}

TEST_CASE("a provider's labels stay variants, and are neither lowered nor looked up") {
    ChannelCase labelled({"nccl"}, {"nccl: [dev, dev_v2.10.3-1, tp2]"});
    labelled.rules = nccl_limited_to("2.7.8");
    const Solution solution = labelled.solved();
    CHECK(solution.jobs.size() == 6);
    CHECK(solution.lowered.empty());
    CHECK(solution.findings.empty());
    CHECK(ChannelCase({"nccl"}, {"nccl: 2.10.3dev+cuda11.0"}).lint().empty());
}

TEST_CASE("threads may share a channel check") {
    ChannelCase shared({"cudnn"}, {"cudnn: 8"});
    auto other = std::async(std::launch::async, [&] { return shared.lint(); });
    const Strings own = shared.lint();
    CHECK(own.size() == 1);
    CHECK(other.get() == own);
}

}  // namespace varsolve::testing
