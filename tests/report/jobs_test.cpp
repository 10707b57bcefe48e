#include "report/jobs.hpp"

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

namespace varsolve {
namespace {

std::vector<Job> three_jobs() {
    const auto job = [](const char* os, const char* python, const char* numpy) {
        return Job{.name = std::string(os) + python,
                   .platform = {os, "64"},
                   .values = {{"mpi", {{"mpich"}, {"openmpi"}}},
                              {"numpy", {{numpy}}},
                              {"python", {{python}}},
                              {"zlib", {{"1"}}}},
                   .zip_keys = {{"python", "numpy"}},
                   .name_keys = {"python"}};
    };
    return {job("linux", "3.9", "1.22"), job("linux", "3.10", "2"), job("win", "3.9", "2")};
}

TEST_CASE("the table of jobs shows only the keys that vary") {
    CHECK(jobs_text(three_jobs(), {}) == R"(linux-64: 2 jobs
  python  numpy
  3.9     1.22
  3.10    2
  each with mpi: mpich, openmpi

win-64: 1 job
  with mpi: mpich, openmpi
)");
    CHECK(jobs_text({}, {}) == "no jobs\n");
}

TEST_CASE("many jobs are shown as a product, but only if none of it is missing") {
    std::vector<Job> jobs;
    for (const std::string cuda : {"10.2", "9.2", "None"}) {
        for (const std::string python : {"3.10.* a", "3.8.* a", "3.9.* a", "3.9.* b"}) {
            jobs.push_back({.values = {{"cuda", {{cuda}}},
                                       {"impl", {{python.substr(python.size() - 1)}}},
                                       {"python", {{python}}}}});
        }
    }
    const Strings keys{"cuda", "python", "impl"};
    CHECK(jobs_table(jobs, keys, {}) == R"(  cuda
  None
  9.2
  10.2
  times each of
  python    impl
  3.8.* a   a
  3.9.* a   a
  3.9.* b   b
  3.10.* a  a
)");
    jobs.pop_back();
    CHECK(split_lines(jobs_table(jobs, keys, {})).size() == 1 + jobs.size());
    jobs.push_back(jobs.front());
    CHECK(split_lines(jobs_table(jobs, keys, {})).size() == 1 + jobs.size());
}

TEST_CASE("a job in JSON has lists of strings, and no zip_keys") {
    CHECK(Json(three_jobs())[1] == Json::parse(R"({"name": "linux3.10", "platform": "linux-64",
        "variant": {"mpi": ["mpich", "openmpi"], "numpy": ["2"], "python": ["3.10"], "zlib": ["1"]}
    })"));
}

}  // namespace
}  // namespace varsolve
