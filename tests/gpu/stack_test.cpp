#include "gpu/stack.hpp"

#include <doctest/doctest.h>

#include "support/scratch.hpp"

namespace varsolve::testing {
namespace {

Stacks stacks_for(const StackQuery& query) {
    Channels none({}, {});
    return find_stacks(query, none, RuleSet());
}

Strings stack_rows(const StackQuery& query) {
    Strings rows;
    for (const Stack& stack : stacks_for(query).stacks) {
        std::string& row = rows.emplace_back();
        for (const auto& entry : stack.versions) row += entry.second + " ";
        row += to_string(stack.gpu.kind);
    }
    return rows;
}

std::string fit_on(const char* gpu, const Strings& requests, const char* format = "wheel") {
    return std::string(to_string(stacks_for({requests, gpu, format}).stacks.at(0).gpu.kind));
}

Strings stack_findings(const StackQuery& query) {
    Strings lines;
    for (const Finding& finding : stacks_for(query).findings) {
        lines.push_back(fmt::format("{} {}", to_string(finding.severity), finding.rule));
    }
    return lines;
}

}  // namespace

TEST_CASE("PyTorch 2.0.1 is native on an H100 with CUDA 11.8, and not with 11.7") {
    CHECK(stack_rows({{"pytorch=2.0.1"}, "H100"}) ==
          Strings{"11.7 2.0.1 0.15.2 2.0.2 2.14.3 no", "11.8 2.0.1 0.15.2 2.0.2 2.14.3 native"});
    const auto run = [](const char* cuda) {
        return run_varsolve({"stack", "--gpu", "H100", "pytorch=2.0.1", cuda, "--format=json"});
    };
    const Outcome native = run("cuda=11.8");
    CHECK(native.exit == 0);
    CHECK(has_text(native.out, R"("gpu": "native")"));
    const Outcome refused = run("cuda=11.7");
    CHECK(refused.exit == 1);
    CHECK(has_text(refused.out, R"("gpu": "no")"));
    CHECK(has_text(refused.out, "pytorch 2.0.1 for CUDA 11.8 runs on it natively"));
}

TEST_CASE("a build runs natively, through PTX, not at all, or nobody knows") {
    CHECK(fit_on("RTX 4090", {"torch==2.0.1+cu117"}) == "native");
    CHECK(fit_on("H100", {"pytorch=2.0.1", "cuda=11.7"}, "conda") == "ptx");
    CHECK(fit_on("V100", {"pytorch=2.12", "cuda=13.0"}) == "no");
    CHECK(fit_on("B200", {"pytorch=2.6", "cuda=12.6"}) == "unknown");
    CHECK(fit_on("H100", {"pytorch=2.9", "cuda=12.8"}) == "unknown");
    CHECK(fit_on("V100", {"pytorch=2.9", "cuda=13.0"}) == "no");
}

TEST_CASE("a toolkit with no known PyTorch build is judged by itself") {
    CHECK(fit_on("H100", {"cuda=11.2"}) == "ptx");
    CHECK(fit_on("L4", {"cuda=11.2"}) == "native");
    CHECK(fit_on("K80", {"cuda=12.3"}) == "no");
    CHECK(fit_on("H100", {"cuda=14.0"}) == "unknown");
}

TEST_CASE("versions that were not released together are an error, and unknown ones are not") {
    CHECK(stack_rows({{"torchaudio=2.0.2", "pytorch-cuda=11.8"}}) ==
          Strings{"11.8 2.0.1 0.15.2 2.0.2 2.14.3 unknown"});
    const Stacks mixed = stacks_for({{"pytorch=2.1.0", "torchvision=0.15.2"}});
    CHECK(mixed.stacks.empty());
    CHECK(mixed.findings.at(0).notes.back() == "torchvision 0.15.2 goes with pytorch 2.0.1");
    CHECK(stack_findings({{"pytorch=2.0.1", "cuda=12.1"}}) == Strings{"error stack-mismatch"});
    CHECK(stack_findings({{"pytorch=1.4"}}) == Strings{"note stack-unknown"});
}

TEST_CASE("a requested NCCL is compared with the bundled one") {
    const StackQuery other{{"pytorch=2.1.2", "cuda=12.1", "libnccl2=2.19.3"}};
    CHECK(stack_findings(other) == Strings{"warning differs-from-bundled",
                                           "warning redundant-system-library", "note no-binary"});
    CHECK(stacks_for(other).findings[0].message ==
          "nccl 2.19.3 is requested, but pytorch bundles 2.18.1");
    CHECK(stack_findings({{"pytorch=2.2.2", "nccl=2.19.3.1"}}) ==
          Strings{"note redundant-system-library"});
    CHECK(stack_findings({.requests = {"pytorch=2.2.2", "nccl=2.19.3"}, .provider = "wheel"})
              .empty());
    CHECK(stack_findings({{"pytorch=2.2.2", "cuda=12.1", "nccl=2.19.3dev"}}).at(0) ==
          "warning differs-from-bundled");
    CHECK(stack_rows({{"nccl=2.26.2"}}).size() == 2);
    CHECK(stack_findings({{"pytorch=2.1.2", "cuda=11.8", "nccl=2.19.3"}}) ==
          Strings{"note stack-unknown", "note redundant-system-library"});
}

TEST_CASE("stack refuses what it cannot read") {
    for (const Strings& requests : {Strings{"jax=1"},
                                    {"pytorch"},
                                    {"cuda=latest"},
                                    {"pytorch=2.0.1+cu118", "cuda=11.7"},
                                    {"nccl=2.8", "libnccl2=2.9"}}) {
        CHECK_THROWS_AS(stacks_for({requests}), Error);
    }
    CHECK_THROWS_AS(stacks_for({{}, "Voodoo 2"}), Error);
    CHECK(run_varsolve({"stack", "pytorch=2.0.1", "--platform=win-64"}).exit == 2);
}

}  // namespace varsolve::testing
