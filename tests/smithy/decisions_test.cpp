#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/cases.hpp"

namespace varsolve::testing {
namespace {

using Cause = Decision::Cause;

constexpr const char* kDecidingPins =
    "a:\n  - 1\n  - 2\nb:\n  - x\n  - y\nc:\n  - 5\nzip_keys:\n  - - a\n    - b\n";

/// Each decision of that cause on linux-64, as "ASKED at FILE:LINE by DECIDED at FILE:LINE".
Strings decided(Cause cause, Files files) {
    files.try_emplace(
        "recipe/meta.yaml",
        "package:\n  name: p\n  version: 1\nrequirements:\n  host:\n    - a\n    - c\n");
    files["conda-forge.yml"] = "";
    files["pinning/conda_build_config.yaml"] = kDecidingPins;
    const Matrix matrix = render(inputs_from(files));
    REQUIRE_FALSE(matrix.failed());
    const PlatformMatrix& platform = *matrix.find("linux-64");
    Decisions all = platform.recipe.decisions;
    for (const Stage& stage : platform.stages) {
        append(all, stage.file->decisions);
        append(all, stage.decisions);
    }
    const auto place = [](Span span) {
        return fmt::format("{} at {}:{}", span.text(), span.file_name(), span.line);
    };
    Strings found;
    for (const Decision& decision : all) {
        if (decision.cause == cause && decision.asked.file != nullptr)
            found.push_back(replace_all(place(decision.asked) + " by " + place(decision.decided),
                                        "conda_build_config.yaml", "cbc"));
    }
    return found;
}

Files with_config(std::string text) {
    return {{"recipe/conda_build_config.yaml", std::move(text)}};
}
Files with_migrator(std::string text) {
    return {{".ci_support/migrations/m.yaml", std::move(text)}};
}

TEST_CASE("selectors, repeated keys and layering record what they take away") {
    CHECK(decided(Cause::Selector, with_config("c:\n  - 6  # [osx]\n  - 7  # [linux]\n")) ==
          Strings{"- 6  # [osx] at cbc:2 by osx at cbc:2"});
    CHECK(decided(Cause::ListAsSelector, with_config("c: [6, 7]\n")) ==
          Strings{"c: [6, 7] at cbc:1 by 6, 7 at cbc:1"});
    CHECK(decided(Cause::Redefined, with_config("c:\n  - 6\nc:\n  - 7\n")) ==
          Strings{"6 at cbc:2 by c at cbc:3"});
    CHECK(decided(Cause::Overridden, with_config("c:\n  - 6\n")) ==
          Strings{"5 at cbc:8 by c at cbc:1"});
    CHECK(decided(Cause::Overridden, with_config("c:\n  - 6\n  - 5\n")).empty());
    CHECK(decided(Cause::PartOfZip, with_config("a:\n  - 2\n")) ==
          Strings{"2 at cbc:2 by a at cbc:1"});
}

TEST_CASE("each operation of a migrator records what it takes away") {
    CHECK(decided(Cause::Replaced, with_migrator("c:\n  - 6\n")) ==
          Strings{"5 at cbc:8 by 6 at m.yaml:2"});
    CHECK(decided(Cause::NotHigher, with_migrator("c:\n  - 4\n")) ==
          Strings{"4 at m.yaml:2 by 5 at cbc:8"});
    CHECK(decided(Cause::Outranked,
                  with_migrator(
                      "__migrator:\n  ordering:\n    c:\n      - 5\n      - 4\nc:\n  - 4\n")) ==
          Strings{"5 at cbc:8 by 5 at m.yaml:4"});
    CHECK(decided(Cause::Moved,
                  with_migrator(
                      "__migrator:\n  ordering:\n    b:\n      - y\n      - x\nb:\n  - x\n")) ==
          Strings{"x at cbc:5 by x at m.yaml:5", "y at cbc:6 by y at m.yaml:4"});
    CHECK(decided(Cause::RowReplaced,
                  with_migrator("__migrator:\n  primary_key: a\na:\n  - 3\nb:\n  - z\n")) ==
          Strings{"x at cbc:5 by a at m.yaml:3"});

    const std::string adds =
        "__migrator:\n  operation: key_add\n  primary_key: a\na:\n  - 3\nb:\n  - z\nc:\n  - 9\n";
    CHECK(decided(Cause::RowNotTaken, with_migrator(adds)) ==
          Strings{"9 at m.yaml:9 by c at m.yaml:8"});

    const std::string removes =
        "__migrator:\n  operation: key_remove\n  primary_key: a\na:\n  - 1\n";
    CHECK(decided(Cause::Removed, with_migrator(removes)) ==
          Strings{"1 at cbc:2 by 1 at m.yaml:5"});
    CHECK(decided(Cause::RowRemoved, with_migrator(removes)) ==
          Strings{"x at cbc:5 by 1 at m.yaml:5"});
}

TEST_CASE("a skip records the values of the variants that it takes, with the rest of their zip") {
    const Files files{{"recipe/meta.yaml",
                       "package:\n  name: p\n  version: 1\nbuild:\n  skip: true  # [a == "
                       "2]\nrequirements:\n  host:\n    - a\n"}};
    CHECK(decided(Cause::Skipped, files) ==
          Strings{"2 at cbc:3 by true at meta.yaml:5", "y at cbc:6 by true at meta.yaml:5"});
}

}  // namespace
}  // namespace varsolve::testing
