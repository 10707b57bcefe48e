#include <doctest/doctest.h>

#include "support/paths.hpp"
#include "support/scratch.hpp"
#include "varsolve/varsolve.hpp"

namespace varsolve::testing {
namespace {

api::Request cuda_example() {
    return {.feedstock = checkout() / "examples/cuda-recipe", .platforms = {"linux-64"}};
}

Files job_files_of(const api::Result& result) {
    Files files;
    for (const api::Job& job : result.jobs) files[job.name + ".yaml"] = job.text;
    return files;
}

TEST_CASE("the library's jobs are the program's") {
    for (const auto& [command, function] :
         {std::pair{"render", &api::render}, std::pair{"solve", &api::solve}}) {
        const api::Request request = cuda_example();
        const Scratch out;
        run_varsolve({command, request.feedstock, "--platform", "linux-64", "--out", out / ""});
        const api::Result result = function(request);
        CHECK(result.status == api::Status::Fine);
        REQUIRE_FALSE(result.jobs.empty());
        CHECK(job_files_of(result) == read_files(out.path()));
    }
}

TEST_CASE("the library lints as the program does, with the feedstock's settings") {
    const fs::path example = checkout() / "examples/migrator-conflict";
    const Scratch copy(read_files(example / "feedstock"));
    const api::Request request{.feedstock = copy.path(), .pinning = example / "pinning"};
    const api::Result result = api::lint(request);
    CHECK(result.status == api::Status::Failed);
    CHECK(result.jobs.empty());
    REQUIRE(result.findings.size() == 3);
    CHECK(result.findings[0].rule == "migrator-overrides-config");
    CHECK(result.findings[0].file == "recipe/conda_build_config.yaml");
    CHECK(result.findings[0].line == 5);

    copy.write({{".varsolve.yaml",
                 "version: 1\nlint:\n  migrator-overrides-config: off\n  cuda-needs-newer-glibc: "
                 "note\n"}});
    CHECK(api::lint(request).status == api::Status::Fine);
    CHECK(api::lint(request).findings.size() == 2);
    CHECK(api::lint({.feedstock = copy / "absent"}).status == api::Status::BadRequest);
}

TEST_CASE("the library takes a path inside a feedstock, and a platform in any case") {
    const fs::path example = checkout() / "examples/migrator-conflict";
    api::Request request{.feedstock = example / "feedstock", .pinning = example / "pinning"};
    const Files jobs = job_files_of(api::render(request));
    REQUIRE_FALSE(jobs.empty());
    request.platforms = {"Linux-64"};
    for (const char* inside : {"recipe", "recipe/meta.yaml", ".ci_support/migrations"}) {
        request.feedstock = example / "feedstock" / inside;
        CHECK(job_files_of(api::render(request)) == jobs);
        CHECK(api::lint(request).status == api::Status::Failed);
    }
    const api::Result bare = api::render(
        {.feedstock = example / "feedstock/recipe/meta.yaml", .platforms = {"linux-64"}});
    CHECK(bare.status == api::Status::Fine);
    CHECK(job_files_of(bare) != jobs);
}

TEST_CASE("the library applies a request's variant files and rules") {
    const Scratch files({
        {"cuda.yaml", "cuda_compiler_version:\n  - 11.0\ncdt_name:\n  - cos6\n"},
        {"rules.yaml", "version: 1\nrules:\n  cuda-needs-newer-glibc: off\n"},
    });
    api::Request request = cuda_example();
    request.variant_configs = {files / "cuda.yaml"};
    CHECK(api::solve(request).status == api::Status::Failed);

    request.rules = {files / "rules.yaml"};
    const api::Result result = api::solve(request);
    CHECK(result.status == api::Status::Fine);
    REQUIRE(result.jobs.size() == 1);
    CHECK(result.jobs[0].variant.at("cdt_name") == Strings{"cos6"});
}

TEST_CASE("the library reports a wrong request instead of throwing") {
    const auto refusal = [](const api::Request& request) {
        const api::Result result = api::solve(request);
        CHECK(result.status == api::Status::BadRequest);
        return result.findings.at(0).message;
    };
    const fs::path feedstock = checkout() / "examples/migrator-conflict/feedstock";
    CHECK(has_text(refusal({.feedstock = feedstock / "nowhere"}), "nowhere"));
    CHECK(has_text(refusal({.feedstock = feedstock}), "pinning"));
    api::Request request = cuda_example();
    request.emulate = "1.0";
    CHECK(has_text(refusal(request), "1.0"));
}

TEST_CASE("the library gives a fault's file and line") {
    const Scratch recipe({{"meta.yaml", "package: {name: a, version: 1}\n"},
                          {"conda_build_config.yaml", "zlib:\n  - 1.2  # [linux and and]\n"}});
    const api::Result result = api::render({.feedstock = recipe.path()});
    CHECK(result.status == api::Status::Failed);
    REQUIRE(result.findings.size() == 1);
    CHECK(result.findings[0].file == "conda_build_config.yaml");
    CHECK(result.findings[0].line == 2);
}

}  // namespace
}  // namespace varsolve::testing
