#include <doctest/doctest.h>

#include <ostream>

#include "base/error.hpp"
#include "solve/verdicts.hpp"

namespace varsolve::testing {
namespace {

const RowValues kCos6WithCuda11 = {{"cdt_name", "cos6"}, {"cuda_compiler_version", "11.0"}};

/// "LINE: MESSAGE" for a file that is refused as a wrong call.
std::string refusal_of_rules(const std::string& text) {
    try {
        const RuleSet accepted({SourceFile::make("mine.yaml", text)});
    } catch (const Error& error) {
        CHECK(error.exit() == Exit::BadCall);
        return fmt::format("{}: {}", error.finding().where.line, error.what());
    }
    return "accepted";
}

}  // namespace

TEST_CASE("a rules file adds a rule over any variant keys") {
    const RuleSet rules = rules_with(R"(
rules:
  no-pypy-on-new-cuda:
    reason: we do not test it
    when: {python: "*pypy"}
    require: {cuda: ["<11", 11.2]}
)");
    const auto with = [&](const std::string& python, const std::string& cuda) {
        return broken_rules({{"python", python}, {"cuda_compiler_version", cuda}}, rules);
    };
    CHECK(with("3.7.* *_73_pypy", "11.0") == "no-pypy-on-new-cuda");
    CHECK(with("3.7.* *_73_pypy", "11.2").empty());
    CHECK(with("3.7.* *_73_pypy", "None").empty());
    CHECK(with("3.7.* *_cpython", "11.0").empty());
    CHECK(broken_rules(kCos6WithCuda11, rules) == "cuda-needs-newer-glibc");
}

TEST_CASE("a rules file switches rules off") {
    const RuleSet one_off = rules_with("rules:\n  cuda-needs-newer-glibc: off\n");
    CHECK(broken_rules(kCos6WithCuda11, one_off).empty());
    CHECK(one_off.enabled.size() == RuleSet().enabled.size() - 1);
    CHECK(rules_with("builtin: off\n").enabled.empty());
}

TEST_CASE("a rule of the same name replaces the built-in one, and a new one only overrides") {
    const auto last_nccl = [](const std::string& name, std::string_view cuda) {
        const RuleSet rules = rules_with(
            "rules:\n  " + name + ": {reason: ours, package: nccl, last_supported: {10.1: 2.7}}\n");
        const auto limit = rules.last_supported("nccl", "conda", *Version::parse(cuda));
        return limit ? limit->version.str() : "unknown";
    };
    CHECK(last_nccl("nccl-past-last-supported", "10.1") == "2.7");
    CHECK(last_nccl("nccl-past-last-supported", "9.2") == "unknown");
    CHECK(last_nccl("our-nccl", "10.1") == "2.7");
    CHECK(last_nccl("our-nccl", "9.2") == "2.4.8");
}

TEST_CASE("a rules file teaches the built-in rules another image") {
    const RuleSet rules = rules_with(R"(
facts:
  image_glibc:
    - {key: docker_image, values: {"*/builder:el7": 2.17}}
)");
    CHECK(broken_rules({{"c_stdlib_version", "2.28"}, {"docker_image", "ours/builder:el7"}},
                       rules) == "glibc-newer-than-image");
}

TEST_CASE("a rules file may have a byte order mark, CRLF and quoted versions") {
    const RuleSet rules({SourceFile::make(
        "mine.yaml", "\xEF\xBB\xBFversion: '1'\r\nrules:  \r\n    cuda-needs-newer-glibc: false")});
    CHECK(broken_rules(kCos6WithCuda11, rules).empty());
}

TEST_CASE("a bad rules file is refused with its line") {
    const auto of_rule = [](const std::string& rule) {
        return refusal_of_rules("version: 1\nrules:\n  mine:\n    " + rule + "\n");
    };
    CHECK(refusal_of_rules("") == "1: this rules file does not state its format");
    CHECK(refusal_of_rules("version: 2\n") == "1: `2` is not a known rules format");
    CHECK(of_rule("off") == "3: there is no rule `mine` to switch off");
    CHECK(of_rule("require: {cuda: 11}") == "3: a rule needs `reason`");
    CHECK(of_rule("reason: none") == "3: there is nothing here to enforce");
    CHECK(of_rule("requires: {cuda: 11}") == "4: `requires` is not a field of a rule");
    CHECK(of_rule("require: {cuda: '>=eleven'}") ==
          "4: `>=eleven` is not a comparison of versions: a version must start with a digit");
    CHECK(of_rule("require: {cuda: '11,12'}") == "4: no version is all of `11,12`");
    CHECK(of_rule("require: {cuda: '<$driver'}") == "4: there is no fact `driver`");
    CHECK(of_rule("{package: nccl, last_supported: {11: new}}") ==
          "4: `new` is not a version: a version must start with a digit");
}

}  // namespace varsolve::testing
