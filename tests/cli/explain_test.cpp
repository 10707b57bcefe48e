#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "support/paths.hpp"
#include "support/small_feedstock.hpp"

namespace varsolve::testing {
namespace {

const std::string kExplainedConfig = "feedstock/recipe/conda_build_config.yaml";

/// "CAUSE FILE:LINE < FILE:LINE": the line that decided, and the one that asked.
std::string summarise_answer(const Outcome& outcome) {
    const auto answer = nlohmann::json::parse(outcome.out).at("why_not").at(0);
    const auto place = [](const nlohmann::json& span) {
        return fs::path(span["file"].get<std::string>()).filename().string() + ":" +
               span["line"].dump();
    };
    std::string summary = answer["rule"];
    if (!answer["file"].is_null()) summary += " " + place(answer);
    for (const auto& culprit : answer["culprits"]) summary += " < " + place(culprit);
    return replace_all(summary, "conda_build_config.yaml", "config");
}

std::string why_not_with(const Files& files, const std::string& wanted) {
    return summarise_answer(
        SmallFeedstock(files).run("explain", {"--why-not", wanted, "--format", "json"}));
}

Files open_migrator(const std::string& text) {
    return {{"pinning/migrations/m.yaml", "migrator_ts: 1\n" + text},
            {"feedstock/.ci_support/migrations/m.yaml", "migrator_ts: 1\n" + text}};
}

TEST_CASE("why-not names the line of a config that removes a value") {
    CHECK(why_not_with({{kExplainedConfig, "zlib:\n- 5\nzlib:\n- 6\n"}}, "zlib=5") ==
          "redefined config:3 < config:2");
    CHECK(why_not_with({{kExplainedConfig, "\n\nzlib:\n- 6\n"}}, "zlib=1.2") ==
          "overridden config:3 < config:8");
    CHECK(why_not_with({{kExplainedConfig, "zlib:\n- 6\n- 1.2  # [win]\n"}}, "zlib=1.2") ==
          "selector config:3");
    CHECK(why_not_with({{kExplainedConfig, "zlib:  # [win]\n- 5  # [win]\n"}}, "zlib=5") ==
          "selector config:2");
    CHECK(why_not_with({{kExplainedConfig, "zlib: [\"5\", \"6\"]\n"}}, "zlib=5") ==
          "selector config:1");
}

TEST_CASE("why-not names the line of a migrator that removes a value") {
    CHECK(why_not_with(open_migrator("zlib:\n- 1.3\n"), "zlib=1.2") ==
          "replaced-by-migrator m.yaml:3 < config:8");
    CHECK(why_not_with(open_migrator("zlib:\n- 1.1\n"), "zlib=1.1") ==
          "ignored config:8 < m.yaml:3");
    CHECK(
        why_not_with(open_migrator(
                         "__migrator:\n  ordering:\n    zlib:\n    - 1.2\n    - ng\nzlib:\n- ng\n"),
                     "zlib=1.2") == "outranked m.yaml:5 < config:8");
    const Files removal = open_migrator(
        "__migrator:\n  operation: key_remove\n  primary_key: python\npython:\n- 3.11.* "
        "*_cpython\n");
    CHECK(why_not_with(removal, "python=3.11") == "removed-by-migrator m.yaml:6 < config:2");
    CHECK(why_not_with(removal, "numpy=1.26") == "removed-by-migrator m.yaml:6 < config:5");
    CHECK(
        why_not_with({{"feedstock/.ci_support/migrations/m.yaml", "migrator_ts: 1\nzlib:\n- 5\n"}},
                     "zlib=5") == "migrator-not-applied m.yaml:3");
}

TEST_CASE("why-not follows a value through the recipe") {
    const Files skipping{{"feedstock/recipe/meta.yaml",
                          "package: {name: small, version: 1}\nbuild:\n  skip: true  # [py<312]\n"
                          "requirements:\n  host:\n  - python\n"}};
    CHECK(why_not_with(skipping, "python=3.11") == "skipped meta.yaml:3 < config:2");
    CHECK(why_not_with(skipping, "python=3.12") == "built config:3");
    CHECK(why_not_with(skipping, "openssl=3") == "unused config:10");
    CHECK(why_not_with(skipping, "python=3.1") == "unasked");
}

TEST_CASE("why-not finds the skip of the one output that uses the key") {
    const Files outputs{{"feedstock/recipe/meta.yaml", R"(package: {name: split, version: 1}
outputs:
  - name: library
    requirements:
      host:
        - zlib
  - name: binding
    build:
      skip: true  # [py<312]
    requirements:
      host:
        - python
)"}};
    CHECK(why_not_with(outputs, "python=3.11") == "skipped meta.yaml:9 < config:2");
    CHECK(why_not_with(outputs, "openssl=3") == "unused config:10");
}

TEST_CASE("why-not reads recipe.yaml's skips and the conditions of variants.yaml") {
    const Files rattler{{"feedstock/conda-forge.yml", "conda_build_tool: rattler-build\n"},
                        {"feedstock/recipe/variants.yaml",
                         "zlib:\n- '4'\n- '5'\n- if: win\n  then: '6'\nopenssl: ['3', '4']\n"},
                        {"feedstock/recipe/recipe.yaml", R"(package: {name: small, version: "1"}
build:
  skip:
    - osx
    - zlib == "4"
requirements:
  host:
    - zlib
)"}};
    CHECK(why_not_with(rattler, "zlib=4") == "skipped recipe.yaml:5 < variants.yaml:2");
    CHECK(why_not_with(rattler, "zlib=6") == "selector variants.yaml:4 < variants.yaml:5");
    CHECK(why_not_with(rattler, "openssl=3") == "unused variants.yaml:6");
    CHECK(why_not_with(rattler, "openssl=4") == "unused variants.yaml:6");
}

TEST_CASE("explain names the skip that leaves a platform no job") {
    const SmallFeedstock small(Files{
        {"feedstock/recipe/meta.yaml", "package: {name: a, version: 1}\nbuild:\n  skip: true\n"}});
    CHECK(
        small.run("explain").out.starts_with("linux-64: no jobs, skipped at recipe/meta.yaml:3\n"));
}

TEST_CASE("explain shows a skipped platform's tables when it is asked for") {
    const SmallFeedstock small({{"feedstock/conda-forge.yml", "provider: {osx_64: null}\n"},
                                {"feedstock/recipe/meta.yaml",
                                 "package: {name: a, version: 1}\nbuild:\n  skip: true  # [win]\n"
                                 "requirements:\n  host:\n  - python\n"}});
    CHECK(small.run("explain").out.ends_with(":3\n  --platform win-64 shows its tables\n"));
    CHECK(has_text(small.run("explain", {"--platform=win-64"}).out, "python + numpy"));
    CHECK(has_text(small.run("explain", {"--key=docker-image"}).out, "docker_image=example/"));
}

TEST_CASE("why-not points to a migration that the feedstock has not joined") {
    const SmallFeedstock small(
        Files{{"pinning/migrations/zlib5.yaml", "migrator_ts: 1\nzlib:\n- 5\n"}});
    CHECK(has_text(small.run("explain", {"--why-not", "zlib=5"}).out, "offers it in zlib5.yaml"));
}

TEST_CASE("explain shows a zip after each file, with the changed cells marked") {
    const SmallFeedstock small(open_migrator("python:\n- 3.11.* *_cpython\nnumpy:\n- 1.27\n"));
    CHECK(small.run("explain").out == R"(linux-64: 2 jobs

  python + numpy
    after the pinning's conda_build_config.yaml
         python            numpy
         3.11.* *_cpython  1.26
         3.12.* *_cpython  2.0
    after the pinning's m.yaml
         python            numpy
      -  3.11.* *_cpython  [1.26]
      +  3.11.* *_cpython  [1.27]
         3.12.* *_cpython  2.0
)");
}

TEST_CASE("--key gives each value's history") {
    const SmallFeedstock small(open_migrator("zlib:\n- 1.3\n"));
    CHECK(small.run("explain", {"--key", "zlib"}).out.ends_with(R"(
  zlib=1.2
    the pinning's conda_build_config.yaml:8  is set
    the pinning's m.yaml:3                   is replaced by 1.3 from the pinning's m.yaml

  zlib=1.3
    the pinning's m.yaml:3  is set
    the pinning's m.yaml:3  is built, in 2 jobs
)"));
}

TEST_CASE("explain goes as far as a failed render did") {
    const SmallFeedstock small(open_migrator("python:\n- 3.11\n- 3.12\n- 3.13\n"));
    const Outcome outcome = small.run("explain");
    CHECK(outcome.exit == 1);
    CHECK(has_text(outcome.out, "the render fails after the pinning's m.yaml"));
    CHECK(has_text(outcome.out, "(none)"));
    CHECK(has_text(outcome.err, "error["));
    CHECK(summarise_answer(small.run("explain", {"--why-not", "python=3.13", "--format", "json"}))
              .starts_with("render-failed"));
}

TEST_CASE("the page needs no other file, and users' text stays text") {
    const SmallFeedstock small(Files{{kExplainedConfig, "zlib:\n- <script src=\"x\">&\n"}});
    const std::string page = small.run("explain", {"--key", "zlib", "--format", "html"}).out;
    CHECK(has_text(page, ">&lt;script src=&quot;x&quot;&gt;&amp;</button>"));
    for (const char* part : {"<script src", "<link", "<img", "url("}) CHECK(!has_text(page, part));
}

TEST_CASE("why-not on CuPy gives each attempt its own line" * needs_shared()) {
    const fs::path corpus = shared("corpus");
    const auto ask = [&](const std::string& name, const char* wanted) {
        const fs::path folder = corpus / "cases" / name;
        const auto pinning =
            nlohmann::json::parse(read_source(folder / "case.json")->text())["pinning"];
        return summarise_answer(run_varsolve({"explain", folder / "feedstock", "--pinning",
                                              corpus / "pinning" / pinning.get<std::string>(),
                                              "--why-not", wanted, "--format", "json"}));
    };
    CHECK(ask("cupy-pr102-broken", "cuda_compiler_version=9.2") ==
          "redefined config:61 < config:27");
    CHECK(ask("cupy-pr102-second-try", "cuda_compiler_version=9.2") ==
          "replaced-by-migrator cuda110.yaml:41 < config:29");
    CHECK(ask("cupy-pr102-broken", "cuda_compiler_version=11.0") ==
          "pruned cuda110.yaml:64 < cuda110.yaml:41");
    CHECK(ask("cupy-pr102-fixed", "cuda_compiler_version=9.2").starts_with("built"));
}

}  // namespace
}  // namespace varsolve::testing
