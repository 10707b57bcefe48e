#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "support/paths.hpp"
#include "support/small_feedstock.hpp"

namespace varsolve::testing {
namespace {

const std::string kOlderJob = "linux_64_python3.11.____cpython";
const std::string kOlderJobFile = "feedstock/.ci_support/" + kOlderJob + ".yaml";
const std::string kLocalConfig = "feedstock/recipe/conda_build_config.yaml";

void replace_in_file(const Scratch& scratch, const std::string& path, const char* from,
                     const char* to) {
    const std::string text = read_files(scratch.path()).at(path);
    REQUIRE(has_text(text, from));
    scratch.write({{path, replace_all(text, from, to)}});
}

TEST_CASE("render lists the jobs, and --out leaves the feedstock alone") {
    const SmallFeedstock small;
    const Files before = read_files(small / "feedstock");
    const auto json = nlohmann::json::parse(
        small.run("render", {"--out", small / "out", "--format", "json"}).out);
    CHECK(json["jobs"].size() == 2);
    CHECK(json["jobs"][0]["name"] == kOlderJob);
    CHECK(json["jobs"][0]["variant"]["zlib"][0] == "1.2");
    CHECK(has_text(read_files(small / "out").at(kOlderJob + ".yaml"), "zlib:\n- '1.2'\n"));
    CHECK(read_files(small / "feedstock") == before);
}

TEST_CASE("a render that fails writes nothing") {
    const SmallFeedstock small(Files{{kLocalConfig, "python:\n- 3.9\nnumpy:\n- 1\n- 2\n"}});
    const Files before = read_files(small.path());
    for (const Strings& flags : {Strings{"--write"}, Strings{"--out", small / "out"}}) {
        const Outcome outcome = small.run("render", flags);
        CHECK(outcome.exit == 1);
        CHECK(has_text(outcome.err, "recipe/conda_build_config.yaml:"));
    }
    CHECK(read_files(small.path()) == before);
}

TEST_CASE("--write updates job files, and deletes stale ones") {
    const SmallFeedstock small;
    REQUIRE(small.run("render", {"--write"}).exit == 0);
    small.write({{"feedstock/.ci_support/README", "stays"}});
    const Files rendered = read_files(small.path());
    replace_in_file(small, kOlderJobFile, "1.2", "1.1");
    small.write({{"feedstock/.ci_support/linux_64_old.yaml", "not: [yaml"}});
    CHECK(has_text(small.run("render", {"--write"}).out,
                   "wrote 1 job file; deleted 1 stale job file\n"));
    CHECK(read_files(small.path()) == rendered);
    CHECK(has_text(small.run("render", {"--write"}).out, "up to date"));
}

TEST_CASE("--write refuses when a list of unknown shape would have to change") {
    const SmallFeedstock small;
    REQUIRE(small.run("render", {"--write"}).exit == 0);
    small.write({{"feedstock/.azure-pipelines/linux.yml", "CONFIG: linux_64_old\n"}});
    SUBCASE("a new name") { small.write({{kLocalConfig, "zlib:\n- 1\n- 2\n"}}); }
    SUBCASE("a job goes that it names") {
        small.write({{"feedstock/.ci_support/linux_64_old.yaml", "zlib:\n- 1\n"}});
    }
    const Files before = read_files(small.path());
    const Outcome outcome = small.run("render", {"--write"});
    CHECK(outcome.exit == 1);
    CHECK(has_text(outcome.err, "job-names-change"));
    CHECK(read_files(small.path()) == before);
    CHECK(small.run("render", {"--write", "--force"}).exit == 0);
    CHECK(small.run("check").exit == 0);
}

TEST_CASE("with --platform, the job files of other platforms do not count") {
    const SmallFeedstock small;
    REQUIRE(small.run("render", {"--write"}).exit == 0);
    small.write({{"feedstock/.ci_support/osx_64_.yaml", "zlib:\n- 1\n"}});
    CHECK(small.run("check", {"--platform", "linux-64"}).exit == 0);
    CHECK(small.run("render", {"--write", "--platform", "linux-64"}).exit == 0);
    CHECK(small.run("check").out ==
          "- osx-64 turned off by conda-forge.yml, line 1: 1 job goes\n"
          "not compared: the job lists, since the feedstock has no CI workflow that lists jobs\n"
          "a rerender is needed: 1 job removed\n");
}

TEST_CASE("check compares content, not the way that a file was saved") {
    const SmallFeedstock small;
    CHECK(small.run("check").exit == 1);
    REQUIRE(small.run("render", {"--write"}).exit == 0);
    replace_in_file(small, kOlderJobFile, "- '1.2'", "    - 1.2  ");
    replace_in_file(small, kOlderJobFile, "\n", "\r\n");
    small.write({{kOlderJobFile, "\xEF\xBB\xBF" + read_files(small.path()).at(kOlderJobFile)}});
    CHECK(small.run("check").out.ends_with("\nup to date: 2 job files\n"));

    replace_in_file(small, kOlderJobFile, "1.2", "1.20");
    const Outcome outcome = small.run("check", {"--format", "json"});
    CHECK(outcome.exit == 1);
    const auto change = nlohmann::json::parse(outcome.out)["changes"].at(0);
    CHECK(change["kind"] == "changed");
    CHECK(change["job"] == kOlderJob);
    CHECK(change["keys"] ==
          nlohmann::json::parse(R"({"zlib": {"from": ["1.20"], "to": ["1.2"]}})"));
    CHECK(has_text(small.run("check", {"--format", "github"}).out, kOlderJobFile + ",line="));
}

TEST_CASE("check on CuPy names the job and the key that differ" * needs_shared()) {
    const fs::path folder = shared("corpus/cases/cupy-pr102-fixed");
    const Scratch copy(read_files(folder / "feedstock"));
    fs::copy(folder / "expected", copy / ".ci_support");
    const auto pinning =
        nlohmann::json::parse(read_source(folder / "case.json")->text())["pinning"];
    const Strings call{"check",     copy.path(),
                       "--emulate", "3.57",
                       "--pinning", folder / "../../pinning" / pinning.get<std::string>(),
                       "--verbose"};
    CHECK(run_varsolve(call).exit == 0);

    const fs::path file = read_files(folder / "expected").begin()->first;
    replace_in_file(copy, ".ci_support" / file, "2.8.4.1", "2.7.8.1");
    const Outcome outcome = run_varsolve(call);
    CHECK(outcome.exit == 1);
    CHECK(outcome.out.starts_with("! nccl: 2.7.8.1 -> 2.8.4.1, set by "));
    CHECK(has_text(outcome.out, "! " + file.stem().string() + "\n    nccl: 2.7.8.1 -> 2.8.4.1\n"));
}

TEST_CASE("diff shows a change's effect, against a revision or a folder") {
    const SmallFeedstock small;
    fs::copy(small / "feedstock", small / "old", fs::copy_options::recursive);
    run_git(small.path(), "init -q");
    run_git(small.path(), "commit -qm empty --allow-empty");
    run_git(small.path(), "add .");
    run_git(small.path(), "commit -qm first");
    replace_in_file(small, "pinning/conda_build_config.yaml", "1.2\n", "1.3\n");
    CHECK(small.run("diff", {"--base", "HEAD", "--exit-code"}).out ==
          "no job changes since HEAD\n");
    CHECK(has_text(small.run("diff", {"--base", "HEAD~"}).out, "2 jobs added since"));

    small.write({{kLocalConfig, "zlib:\n- 2\n"}});
    for (const std::string& base : {std::string("HEAD"), small / "old"}) {
        const Outcome outcome = small.run("diff", {"--base", base});
        CHECK(outcome.exit == 0);
        CHECK(has_text(outcome.out,
                       "! zlib: 1.3 -> 2, set by recipe/conda_build_config.yaml, line 2: 2 jobs "
                       "change\n2 jobs changed since"));
    }
    CHECK(small.run("diff", {"--base", "HEAD", "--exit-code"}).exit == 1);
    CHECK(has_text(small.run("diff", {"--base", "HEAD", "--format", "markdown"}).out,
                   "```diff\n! " + kOlderJob));
    CHECK(small.run("diff", {"--base", "absent"}).exit == 2);
}

TEST_CASE("diff from a base that does not render warns, and counts every job as added") {
    const SmallFeedstock small;
    fs::copy(small / "feedstock", small / "old", fs::copy_options::recursive);
    small.write({{"old/recipe/conda_build_config.yaml", "zlib:\n- 1\n  x: y\n"}});
    const Outcome outcome = small.run("diff", {"--base", small / "old"});
    CHECK(outcome.exit == 0);
    CHECK(has_text(outcome.out, "2 jobs added"));
    CHECK(has_text(outcome.err, "cannot be rendered"));
}

}  // namespace
}  // namespace varsolve::testing
