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

TEST_CASE("the same content under a new name is one job, unless files are what counts") {
    const std::vector before{job_with_zlib("old", "1")};
    std::vector after{job_with_zlib("new", "1")};
    CHECK(changes_text(compare_jobs(before, after, "."), {}) == "! new, renamed from old\n");
    CHECK(changes_text(compare_jobs(before, after, ".", Renames::Ignore), {}) == "+ new\n- old\n");
    after[0].platform = {"osx", "64"};
    CHECK(changes_text(compare_jobs(before, after, "."), {}) == "+ new\n- old\n");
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
