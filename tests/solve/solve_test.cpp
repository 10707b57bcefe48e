#include "solve/solve.hpp"

#include <doctest/doctest.h>

#include <ostream>
#include <random>
#include <set>

#include "feedstock/inputs.hpp"
#include "repair/lint.hpp"
#include "smithy/matrix.hpp"
#include "solve/verdicts.hpp"
#include "support/memory_tree.hpp"

namespace varsolve::testing {
namespace {

/// A bare recipe with a CUDA compiler, rendered and solved for linux-64.
struct Solved {
    /// `host` is the host requirements, as the items of a block list.
    Solved(const std::string& host, const std::string& config, RuleSet rule_set = RuleSet())
        : rules(std::move(rule_set)) {
        const std::string recipe = R"(package: {name: ringsum, version: "1"}
requirements:
  build:
    - {{ compiler("cuda") }}
  host:
)" + host;
        const MemoryTree tree(
            {{"meta.yaml", recipe}, {"conda_build_config.yaml", "cuda_compiler: nvcc\n" + config}});
        Inputs inputs = load_feedstock(tree, "recipe");
        inputs.platforms = {*Platform::parse("linux-64")};
        matrix = render(inputs);
        REQUIRE_FALSE(matrix.failed());
        solution = solve(matrix, rules);
    }

    /// Each variant that the jobs build, as its values of `keys`.
    std::multiset<std::string> variants(const Strings& keys) const {
        std::multiset<std::string> found;
        for (const Job& job : solution.jobs) {
            for (const Row& row : rows_of(job, keys)) {
                Strings values;
                for (const std::string& key : keys) values.push_back(row.at(key)->text);
                found.insert(join(values, " "));
            }
        }
        return found;
    }

    RuleSet rules;
    Matrix matrix;
    Solution solution;
};

using VariantTexts = std::multiset<std::string>;
const Strings kCudaAndNccl = {"cuda_compiler_version", "nccl"};

std::string key_with(const std::string& key, const Strings& values) {
    return key + ":\n  - " + join(values, "\n  - ") + "\n";
}

std::string cudas(const Strings& values) { return key_with("cuda_compiler_version", values); }

const std::string kSysroot = "    - sysroot_linux-64 {{ c_stdlib_version }}\n";

}  // namespace

TEST_CASE("solve prunes an impossible variant and keeps the rest of its CUDA") {
    const Solved solved(kSysroot,
                        cudas({"10.2", "11.0"}) + key_with("c_stdlib_version", {"2.12", "2.17"}));
    CHECK(solved.variants({"cuda_compiler_version", "c_stdlib_version"}) ==
          VariantTexts{"10.2 2.12", "10.2 2.17", "11.0 2.17"});
    REQUIRE(solved.solution.pruned.size() == 1);
    CHECK(solved.solution.pruned[0].rule == "cuda-needs-newer-glibc");
    CHECK(solved.solution.findings.empty());
}

TEST_CASE("a CUDA that loses every job is lost, and no row is invented for it") {
    const Solved solved(kSysroot, cudas({"10.2", "11.0"}) + "c_stdlib_version: 2.12\n");
    CHECK(solved.variants({"cuda_compiler_version"}) == VariantTexts{"10.2"});
    REQUIRE(solved.solution.lost.size() == 1);
    CHECK(solved.solution.lost[0].value.text == "11.0");
    REQUIRE(solved.solution.findings.size() == 1);
    CHECK(solved.solution.findings[0].severity == Severity::Error);
    CHECK(solved.solution.findings[0].where.str() == "conda_build_config.yaml:5");
}

TEST_CASE("solve lowers the key behind a requirement") {
    for (const char* host : {"    - nccl\n", "    - nccl {{ nccl }}\n"}) {
        const Solved solved(host, cudas({"None", "9.2", "10.2"}) + "nccl: 2.8.4.1\n");
        CHECK(solved.variants(kCudaAndNccl) ==
              VariantTexts{"None 2.8.4.1", "9.2 2.4.8", "10.2 2.8.4.1"});
        CHECK(solved.solution.lowered.size() == 1);
        CHECK(solved.solution.findings.empty());
    }
}

TEST_CASE("jobs that lowering makes equal become one") {
    const Solved solved("    - nccl\n", cudas({"9.2"}) + key_with("nccl", {"2.7", "2.8"}));
    CHECK(solved.variants(kCudaAndNccl) == VariantTexts{"9.2 2.4.8"});
    CHECK(solved.solution.lowered.size() == 2);
}

TEST_CASE("a requirement that a selector removes is not judged") {
    const Solved solved("    - nccl  # [cuda_compiler_version != '9.2']\n",
                        cudas({"9.2", "10.0"}) + "nccl: 2.8.4.1\n");
    REQUIRE(solved.solution.lowered.size() == 1);
    CHECK(solved.solution.lowered[0].to == "2.6.4");
}

TEST_CASE("a pin that the recipe writes is reported, never rewritten") {
    const Solved solved("    - nccl >=2.8\n", cudas({"9.2"}) + "nccl: 2.8.4.1\n");
    CHECK(solved.solution.lowered.empty());
    REQUIRE(solved.solution.findings.size() == 1);
    CHECK(solved.solution.findings[0].severity == Severity::Warning);
    CHECK(solved.solution.findings[0].where.str() == "meta.yaml:6");
}

TEST_CASE("no limit holds for a package that the recipe builds itself") {
    const Solved solved(R"(    - zlib
outputs:
  - name: nccl
    version: 2.8.4.1
  - name: nccl-tests
    requirements:
      build:
        - {{ compiler("cuda") }}
      host:
        - nccl 2.8.4.1
)",
                        cudas({"9.2"}));
    CHECK(solved.solution.jobs.size() == 1);
    CHECK(solved.solution.findings.empty());
}

TEST_CASE("losing the last job is an error without CUDA too") {
    const Solved solved("    - zlib\n", cudas({"None"}) + "zlib: 1.2\n",
                        rules_with("rules:\n  new-zlib: {reason: ours, require: {zlib: 1.3}}\n"));
    CHECK(solved.solution.jobs.empty());
    REQUIRE(solved.solution.findings.size() == 1);
    CHECK(solved.solution.findings[0].rule == "no-valid-job");
}

TEST_CASE("as findings, an impossible row is an error and a late pin a warning") {
    const Solved solved(kSysroot + "    - nccl\n",
                        cudas({"9.2", "11.0"}) + "c_stdlib_version: 2.12\nnccl: 2.8.4.1\n");
    std::map<std::string, Severity> severities;
    for (const Finding& each : lint(solved.matrix.inputs, {.repairs = false}).findings) {
        severities[each.rule] = each.severity;
    }
    CHECK(severities ==
          std::map<std::string, Severity>{{"cuda-needs-newer-glibc", Severity::Error},
                                          {"nccl-past-last-supported", Severity::Warning}});
}

TEST_CASE("solved jobs hold exactly the possible rows, each once, under distinct names") {
    const std::map<std::string, std::string> last_nccl = {{"9.2", "2.4.8"}, {"10.0", "2.6.4"}};
    std::mt19937 random(1);
    const auto some_of = [&](Strings values) {
        std::ranges::shuffle(values, random);
        values.resize(1 + random() % values.size());
        return values;
    };
    for (int round = 0; round < 60; ++round) {
        const Strings cuda_values = some_of({"None", "9.2", "10.0", "11.0"});
        const Strings glibcs = some_of({"2.12", "2.17"});
        const Strings nccls = some_of({"2", "2.7", "2.8"});
        std::set<std::string> expected;
        for (const std::string& cuda : cuda_values) {
            for (const std::string& glibc : glibcs) {
                if (cuda == "11.0" && glibc == "2.12") continue;
                for (const std::string& nccl : nccls) {
                    const bool late = nccl != "2" && last_nccl.contains(cuda);
                    expected.insert(join({cuda, glibc, late ? last_nccl.at(cuda) : nccl}, " "));
                }
            }
        }
        // What only an output uses varies inside a job, so such a job must be split.
        const std::string config =
            cudas(cuda_values) + key_with("c_stdlib_version", glibcs) + key_with("nccl", nccls);
        const std::string in_output = R"(    - zlib
outputs:
  - name: ringsum-gpu
    requirements:
      build:
        - {{ compiler("cuda") }}
      host:
        - sysroot_linux-64 {{ c_stdlib_version }}
        - nccl
  - name: ringsum-docs
)";
        const Solved solved(round % 2 == 0 ? kSysroot + "    - nccl\n" : in_output, config);
        CAPTURE(config);
        CHECK(solved.variants({"cuda_compiler_version", "c_stdlib_version", "nccl"}) ==
              VariantTexts(expected.begin(), expected.end()));
        std::set<std::string> names;
        for (const Job& job : solved.solution.jobs) names.insert(job.name);
        CHECK(names.size() == solved.solution.jobs.size());
    }
}

}  // namespace varsolve::testing
