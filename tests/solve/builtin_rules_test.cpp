#include <doctest/doctest.h>

#include <ostream>

#include "solve/verdicts.hpp"

namespace varsolve::testing {
namespace {

RowValues cuda_with(const std::string& cuda, const std::string& key, const std::string& value) {
    return {{"cuda_compiler_version", cuda}, {key, value}};
}

/// What the key's pin is lowered to; empty if it stays.
std::string lowered_to(const std::string& cuda, const std::string& key, const std::string& pin) {
    const auto violations = violations_of(cuda_with(cuda, key, pin));
    return violations.empty() ? "" : violations.front().last_supported;
}

}  // namespace

TEST_CASE("CUDA 11 needs glibc 2.17, whichever key tells the glibc") {
    const std::string rule = "cuda-needs-newer-glibc";
    CHECK(broken_rules(cuda_with("11.0", "cdt_name", "cos6")) == rule);
    CHECK(broken_rules(cuda_with("12.6", "c_stdlib_version", "2.12")) == rule);
    CHECK(broken_rules(cuda_with("12.0", "docker_image", "condaforge/linux-anvil-comp7")) == rule);
    CHECK(broken_rules(cuda_with("11.0", "cdt_name", "cos7")).empty());
    CHECK(broken_rules(cuda_with("10.2", "cdt_name", "cos6")).empty());
    CHECK(broken_rules(cuda_with("None", "cdt_name", "cos6")).empty());
    CHECK(broken_rules(cuda_with("11.8", "cdt_name", "conda")).empty());
}

TEST_CASE("a macOS deployment target is no glibc") {
    CHECK(broken_rules({{"c_stdlib_version", "10.13"}, {"docker_image", "linux-anvil-cos7-x86_64"}},
                       RuleSet(), "osx-64")
              .empty());
}

TEST_CASE("a sysroot cannot be newer than the image that it is tested on") {
    const auto on = [](const std::string& image, std::string_view platform) {
        return broken_rules({{"c_stdlib_version", "2.28"}, {"docker_image", image}}, RuleSet(),
                            platform);
    };
    CHECK(on("linux-anvil-x86_64:cos7", "linux-64") == "glibc-newer-than-image");
    CHECK(on("linux-anvil-aarch64:cos7", "linux-aarch64") == "glibc-newer-than-image");
    CHECK(on("linux-anvil-x86_64:alma9", "linux-64").empty());
    CHECK(on("linux-anvil-x86_64:cos7", "linux-aarch64").empty());
    CHECK(on("example.org/our-own-image", "linux-64").empty());
}

TEST_CASE("each nvcc takes GCC up to its own limit") {
    const std::map<std::string, int> newest = {
        {"9.2", 7},   {"10.0", 7},  {"10.1", 8},  {"10.2", 8},  {"11.0", 9},
        {"11.2", 10}, {"11.4", 11}, {"11.8", 11}, {"12.0", 12}, {"12.4", 12},
        {"12.6", 13}, {"12.9", 14}, {"13.0", 15}, {"13.5", 16}};
    for (const auto& limit : newest) {
        CAPTURE(limit.first);
        const auto with_gcc = [&](const std::string& gcc) {
            return broken_rules(cuda_with(limit.first, "cxx_compiler_version", gcc));
        };
        CHECK(with_gcc(std::to_string(limit.second) + ".3").empty());
        CHECK(with_gcc(std::to_string(limit.second + 1)) == "gcc-too-new-for-nvcc");
    }
    CHECK(broken_rules(cuda_with("12.0", "c_compiler_version", "5")) == "gcc-too-old-for-nvcc");
}

TEST_CASE("what no rule covers is not invalid") {
    CHECK(broken_rules(cuda_with("14.0", "cxx_compiler_version", "30")).empty());
    RowValues clang = cuda_with("11.8", "cxx_compiler_version", "17");
    clang["cxx_compiler"] = "clangxx";
    CHECK(broken_rules(clang).empty());
}

TEST_CASE("a toolkit must exist for the platform") {
    const auto on = [](const std::string& cuda, std::string_view platform) {
        return broken_rules({{"cuda_compiler_version", cuda}}, RuleSet(), platform);
    };
    CHECK(on("12.6", "linux-ppc64le") == "cuda-not-on-platform");
    CHECK(on("11.0", "osx-64") == "cuda-not-on-platform");
    CHECK(on("12.4", "linux-ppc64le").empty());
    CHECK(on("None", "osx-arm64").empty());
}

TEST_CASE("before CUDA 12 the image must hold the job's CUDA") {
    const auto on = [](const std::string& cuda, const std::string& image) {
        return broken_rules(cuda_with(cuda, "docker_image", "condaforge/linux-anvil-" + image));
    };
    CHECK(on("10.1", "cos7-cuda:10.2") == "image-has-other-cuda");
    CHECK(on("10.2", "cos7-x86_64") == "image-has-no-cuda");
    CHECK(on("11.8", "x86_64-cuda11.8:ubi8").empty());
    CHECK(on("12.6", "x86_64:alma9").empty());
    CHECK(on("None", "cuda:10.2").empty());
}

TEST_CASE("pins past the last supported version are lowered") {
    CHECK(lowered_to("9.2", "nccl", "2.8.4.1") == "2.4.8");
    CHECK(lowered_to("10.0", "nccl", "2.8.4.1") == "2.6.4");
    CHECK(lowered_to("10.1", "nccl", "2.8.4.1") == "2.8.3");
    CHECK(lowered_to("10.2", "nccl", "2.8.4.1").empty());
    CHECK(lowered_to("10.1", "cudnn", "8.1") == "8.0.5");
    CHECK(lowered_to("10.0", "cudnn", "8.1") == "7.6.5");
    CHECK(lowered_to("10.0", "cudnn", "8").empty());
    CHECK(lowered_to("10.2", "cutensor", "2") == "1.7.0");
}

TEST_CASE("a limit belongs to its provider") {
    const Version cuda = *Version::parse("11.8");
    CHECK(lowered_to("11.8", "nccl", "2.27.3.1").empty());
    CHECK_FALSE(RuleSet().last_supported("nccl", "conda", cuda));
    CHECK(RuleSet().last_supported("libnccl2", "apt", cuda).value().version.str() == "2.16.5");
}

TEST_CASE("a violation names the values that clash") {
    const auto violations = violations_of(cuda_with("11.0", "cdt_name", "cos6"));
    REQUIRE(violations.size() == 1);
    CHECK(violations[0].message ==
          "cdt_name cos6 (glibc 2.12) cannot be built with cuda_compiler_version 11.0: "
          "it needs glibc >=2.17");
    CHECK(violations[0].keys == Strings{"cdt_name", "cuda_compiler_version"});
}

}  // namespace varsolve::testing
