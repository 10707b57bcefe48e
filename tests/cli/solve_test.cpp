#include <doctest/doctest.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "support/paths.hpp"
#include "support/scratch.hpp"

namespace varsolve::testing {
namespace {

using nlohmann::json;

std::string example_path(const std::string& name) { return checkout() / "examples" / name; }

/// The call that solves a corpus case with its own pinning, as JSON.
Strings solve_call_for(const fs::path& corpus, const std::string& name) {
    const fs::path folder = corpus / "cases" / name;
    const std::string pinning = json::parse(std::ifstream(folder / "case.json"))["pinning"];
    return {"solve",          folder / "feedstock", "--pinning", corpus / "pinning" / pinning,
            "--emulate=3.57", "--format=json"};
}

/// The distinct first values of `keys` in a list of jobs or pruned variants.
std::set<std::string> solved_values(const json& entries, const Strings& keys) {
    std::set<std::string> found;
    for (const json& entry : entries) {
        Strings values;
        for (const std::string& key : keys) values.push_back(entry.at("variant").at(key).at(0));
        found.insert(join(values, " "));
    }
    return found;
}

}  // namespace

TEST_CASE("solve shows what it prunes and lowers in the CUDA example") {
    const Outcome outcome = run_varsolve({"solve", example_path("cuda-recipe")});
    CHECK(outcome.exit == 0);
    CHECK(outcome.err ==
          "variant files: " + example_path("cuda-recipe") + "/conda_build_config.yaml\n");
    CHECK(has_text(outcome.out, "pruned[cuda-needs-newer-glibc]: 1 variant\n"));
    CHECK(has_text(outcome.out, "in 2 jobs, nccl 2.8.4.1 -> 2.4.8\n"));
    CHECK(outcome.out.ends_with("5 jobs, 1 variant pruned, 4 pins lowered\n"));
}

TEST_CASE("solve takes rules files, and can do without the built-in rules") {
    const Scratch rules(Files{{"off.yaml", "version: 1\nrules: {cuda-needs-newer-glibc: off}\n"}});
    const auto solve_with = [](const std::string& file) {
        return run_varsolve({"solve", example_path("cuda-recipe"), "--rules", file});
    };
    CHECK(solve_with(rules / "off.yaml").out.ends_with("0 variants pruned, 4 pins lowered\n"));
    CHECK(solve_with("none").out.ends_with("6 jobs, 0 variants pruned, 0 pins lowered\n"));
    CHECK(solve_with(rules / "missing.yaml").exit == 2);
}

TEST_CASE("the GitHub matrix names the files that --emit-configs writes") {
    const Scratch out;
    const Outcome outcome = run_varsolve({"solve", example_path("cuda-recipe"), "--emit-configs",
                                          out.path(), "--format=github-matrix"});
    CHECK(split_lines(outcome.out).size() == 1);
    const json matrix = json::parse(outcome.out);
    Files written = read_files(out.path());
    CHECK(matrix.at("include").size() == 5);
    for (const json& job : matrix.at("include")) {
        for (const std::string name : job.at("configs")) CHECK(written.erase(name) == 1);
    }
    CHECK(written.empty());
}

TEST_CASE("solve refuses one folder for job files and variant configs") {
    const Scratch out;
    const Outcome outcome = run_varsolve(
        {"solve", example_path("cuda-recipe"), "--out", out / "a", "--emit-configs", out / "./a/"});
    CHECK(outcome.exit == 2);
    CHECK(read_files(out.path()).empty());
}

TEST_CASE("a recipe with no job at all has no valid answer, but may skip a named platform") {
    const Scratch recipe(
        Files{{"meta.yaml", "package: {name: a, version: '1'}\nbuild:\n  skip: true\n"}});
    CHECK(run_varsolve({"solve", recipe.path()}).exit == 1);
    CHECK(run_varsolve({"solve", recipe.path(), "--platform=linux-64"}).exit == 0);
}

TEST_CASE("solve prunes the row that the migrator adds in the migrator-conflict example") {
    const Outcome outcome = run_varsolve({"solve", example_path("migrator-conflict/feedstock"),
                                          "--pinning", example_path("migrator-conflict/pinning")});
    CHECK(outcome.exit == 0);
    CHECK(outcome.out.ends_with("2 jobs, 1 variant pruned, 0 pins lowered\n"));
}

TEST_CASE("solve prunes cos6 with CUDA 11.0 from the broken CuPy feedstock" * needs_shared()) {
    const fs::path corpus = shared("corpus");
    const Outcome outcome = run_varsolve(solve_call_for(corpus, "cupy-pr102-broken"));
    const json result = json::parse(outcome.out);
    CHECK(outcome.exit == 1);
    CHECK(solved_values(result["pruned"], {"cdt_name", "cuda_compiler_version"}) ==
          std::set<std::string>{"cos6 11.0"});
    CHECK(result["jobs"].size() == 6);
    CHECK(solved_values(result["jobs"], {"cuda_compiler_version"}) ==
          std::set<std::string>{"10.2"});
    CHECK(result["lost"] == json::parse(R"([{"platform": "linux-64",
                                             "key": "cuda_compiler_version", "value": "11.0"}])"));
}

TEST_CASE("solve gives each CUDA of the fixed CuPy feedstock its last NCCL" * needs_shared()) {
    const fs::path corpus = shared("corpus");
    const Scratch out;
    Strings call = solve_call_for(corpus, "cupy-pr102-fixed");
    call.push_back("--out=" + out.path().string());
    const Outcome outcome = run_varsolve(call);
    const json result = json::parse(outcome.out);
    CHECK(outcome.exit == 0);
    CHECK(result["jobs"].size() == 42);
    CHECK(solved_values(result["jobs"], {"cuda_compiler_version", "nccl"}) ==
          std::set<std::string>{"9.2 2.4.8", "10.0 2.6.4", "10.1 2.8.3", "10.2 2.8.4.1",
                                "11.0 2.8.4.1"});

    const Files rendered = read_files(corpus / "cases/cupy-pr102-fixed/expected");
    Files expected;
    for (const json& job : result["jobs"]) {
        const std::string file = job["name"].get<std::string>() + ".yaml";
        expected[file] =
            replace_all(rendered.at(file), "2.8.4.1", job["variant"]["nccl"][0].get<std::string>());
    }
    CHECK(read_files(out.path()) == expected);
}

TEST_CASE("solve prunes nothing from the corpus but the two faulty CuPy commits" * needs_shared()) {
    const fs::path corpus = shared("corpus");
    std::set<std::string> with_pruning;
    for (const auto& entry : fs::directory_iterator(corpus / "cases")) {
        const std::string name = entry.path().filename();
        const json result = json::parse(run_varsolve(solve_call_for(corpus, name)).out);
        CHECK_MESSAGE(!result.at("jobs").empty(), name);
        if (!result.at("pruned").empty()) with_pruning.insert(name);
    }
    CHECK(with_pruning == std::set<std::string>{"cupy-pr102-broken", "cupy-pr102-second-try"});
}

}  // namespace varsolve::testing
