#include "compare/changes.hpp"

#include <doctest/doctest.h>

#include "report/changes.hpp"

namespace varsolve {
namespace {

Job job_with_zlib(const char* name, const char* zlib) {
    return {.name = name, .platform = {"linux", "64"}, .values = {{"zlib", {{zlib}}}}};
}

TEST_CASE("jobs are added, removed and changed by content") {
    const auto changes = compare_jobs({job_with_zlib("same", "1"), job_with_zlib("a", "1"),
                                       job_with_zlib("b", "1"), job_with_zlib("old", "4")},
                                      {job_with_zlib("new", "5"), job_with_zlib("b", "2"),
                                       job_with_zlib("a", "2"), job_with_zlib("same", "1")},
                                      ".");
    CHECK(changes_text(changes, {}) == "+ new\n- old\n! a\n! b\n    zlib: 1 -> 2\n");
    CHECK(count_changes(changes) == "1 job added, 1 removed and 2 changed");
    CHECK(changes[0].keys.at("zlib") == KeyChange{{}, {"5"}});
    CHECK(changes[1].keys.at("zlib") == KeyChange{{"4"}, {}});
}

TEST_CASE("the same content under a new name is one job, on the same platform") {
    const std::vector before{job_with_zlib("old", "1")};
    std::vector after{job_with_zlib("new", "1")};
    CHECK(changes_text(compare_jobs(before, after, "."), {}) == "! new, renamed from old\n");
    after[0].platform = {"osx", "64"};
    CHECK(changes_text(compare_jobs(before, after, "."), {}) == "+ new\n- old\n");
}

/// A job as it is read from its file, with all these keys zipped and in its name.
Job job_of_row(const std::map<std::string, std::string>& row) {
    Job job{.platform = {"linux", "64"}, .zip_keys = {{}}};
    for (const auto& [key, value] : row) {
        job.values[key] = {{value}};
        job.name_keys.push_back(key);
        job.zip_keys[0].push_back(key);
    }
    job.name = job_name(job);
    job.name_keys.clear();
    return job;
}

TEST_CASE("a job is renamed when a key that follows the zip's main key moves") {
    const auto cuda = [](const char* version, const char* gcc, const char* arm = "sbsa") {
        return job_of_row({{"cuda_compiler_version", version}, {"gcc", gcc}, {"arm", arm}});
    };
    const auto count = [](const std::vector<Job>& before, const std::vector<Job>& after) {
        return count_changes(compare_jobs(before, after, "."));
    };
    CHECK(count({cuda("12.9", "13")}, {cuda("12.9", "14")}) == "1 job renamed");
    CHECK(count({cuda("12.9", "14")}, {cuda("13.0", "14")}) == "1 job added and 1 removed");
    CHECK(count({cuda("12.9", "13"), cuda("12.9", "14")},
                {cuda("12.9", "14"), cuda("12.9", "15")}) == "1 job added and 1 removed");
    CHECK(count({job_of_row({{"a", "1"}, {"b", "5"}})}, {job_of_row({{"a", "2"}, {"b", "5"}})}) ==
          "1 job added and 1 removed");

    const auto changes = compare_jobs({cuda("12.9", "13"), cuda("12.9", "13", "tegra")},
                                      {cuda("12.9", "14", "tegra"), cuda("12.9", "14")}, ".");
    REQUIRE(changes.size() == 2);
    for (const JobChange& change : changes)
        CHECK(change.renamed_from == replace_all(change.job, "gcc14", "gcc13"));
}

TEST_CASE("jobs whose names are cut short are told apart by their values") {
    const auto job = [](const char* python, const char* zlib) {
        return job_of_row({{std::string(200, 'a'), "1"}, {"python", python}, {"zlib", zlib}});
    };
    CHECK(count_changes(compare_jobs({job("3.10", "1"), job("3.11", "1")},
                                     {job("3.11", "2"), job("3.14", "2")}, ".")) ==
          "1 job added, 1 removed and 1 renamed");
}

TEST_CASE("zips and run pins are content too") {
    Job after = job_with_zlib("a", "1");
    after.zip_keys = {{"x", "y"}};
    after.pin_run_as_build["zlib"]["max_pin"] = "x.x";
    CHECK(changes_text(compare_jobs({job_with_zlib("a", "1")}, {after}, "."), {}) ==
          "! a\n    pin_run_as_build: (absent) -> zlib max_pin=x.x\n    zip_keys: (absent) -> [x, "
          "y]\n");
}

}  // namespace
}  // namespace varsolve
