#include "lint/finding_counts.hpp"

#include <doctest/doctest.h>

namespace varsolve::testing {
namespace {

Finding about(std::string subject, std::string message, Strings platforms = {"linux-64"},
              Severity severity = Severity::Warning) {
    return {.rule = "rule",
            .severity = severity,
            .message = std::move(message),
            .platforms = std::move(platforms),
            .subject = std::move(subject)};
}

TEST_CASE("a finding is new for its rule, subject, platform or severity, and never for its words") {
    const std::vector<Finding> known{about("gcc", "12 is too new")};
    CHECK(new_findings({about("gcc", "13 is too new")}, known).empty());
    CHECK(
        new_findings({about("gcc", "12 is too new", {"linux-64"}, Severity::Note)}, known).empty());
    CHECK(new_findings({about("gxx", "12 is too new")}, known).size() == 1);
    CHECK(new_findings({about("gcc", "12 is too new", {"linux-64"}, Severity::Error)}, known)
              .size() == 1);
    CHECK(new_findings({about("gcc", "12 is too new", {"linux-64", "osx-64"})}, known)
              .at(0)
              .platforms == Strings{"osx-64"});
    Finding one = known[0];
    Finding two = known[0];
    one.parts = {"9.2"};
    two.parts = {"9.2", "10.0"};
    CHECK(new_findings({two}, {one}).size() == 1);
    CHECK(new_findings({one}, {two}).empty());
    CHECK_FALSE(new_findings({known[0], about("gcc", "once more")}, known).empty());
}

TEST_CASE("without a subject of its own, a finding is about the text that it marks, on any line") {
    const auto marking = [](const std::string& text, int line) {
        const FilePtr file = SourceFile::make("f", text);
        return Finding{.rule = "rule", .where = Span{file.get(), line}};
    };
    CHECK(marking("a: 1\n", 1).identity() == marking("# moved\n  a: 1\n", 2).identity());
    CHECK(marking("a: 1\n", 1).identity() != marking("b: 1\n", 1).identity());
}

}  // namespace
}  // namespace varsolve::testing
