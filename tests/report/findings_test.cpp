#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "report/findings.hpp"
#include "report/github.hpp"
#include "report/json.hpp"
#include "report/markdown.hpp"
#include "report/sarif.hpp"

namespace varsolve {
namespace {

Finding lost_row() {
    const auto config = SourceFile::make("recipe/conda_build_config.yaml",
                                         "cuda:\r\n  - 9.2   # [linux64]\r\n", Owner::Feedstock);
    const auto migrator =
        SourceFile::make("/pin/migrations/cuda 110.yaml", "cuda:\n- 11.0\n", Owner::Pinning);
    return {.rule = "lost-row",
            .message = "9.2 is not built",
            .where = {{config.get(), 2, 5, 2, 8}, "replaced by 11.0"},
            .culprits = {{{migrator.get(), 2}}},
            .notes = {"the others are not involved"},
            .feedstock = "cupy/",
            .platforms = {"linux-64"},
            .fix = Fix{"delete it", "9.2 is back", "--- a/x\n+++ /dev/null\n-gone\n", "safe"}};
}

Finding saying(std::string message) { return {.rule = "rule", .message = std::move(message)}; }

TEST_CASE("a finding in text shows its lines, notes and proven fix") {
    const std::string expected = R"(error[lost-row]: 9.2 is not built (linux-64)
  --> cupy/recipe/conda_build_config.yaml:2
   |
 2 |   - 9.2   # [linux64]
   |     ^^^ replaced by 11.0
  --> /pin/migrations/cuda 110.yaml:2
   |
 2 | - 11.0
   | ^^^^^^
   = the others are not involved
   = fix (verified: 9.2 is back): delete it
)";
    CHECK(findings_text({lost_row()}, {}) == expected);
    CHECK(findings_text({lost_row()}, {}, true) == expected + "\n--- a/x\n+++ /dev/null\n-gone\n");
}

TEST_CASE("an underline stands under its span, after tabs and wide characters") {
    const auto file = SourceFile::make("f", "\té7: [7.5, 7]\n");
    CHECK(excerpt_text(Span{file.get(), 1, 4, 1, 5}, "f", {}, Style::Ink::Red, 1) ==
          " --> f\n  |\n1 |     é7: [7.5, 7]\n  |      ^\n");
    const auto plain = SourceFile::make("f", "a7: [7.5, 7]\n");
    CHECK(excerpt_text(Span{plain.get(), 1, 11, 1, 12}, "f", {}, Style::Ink::Red, 1)
              .ends_with("  |           ^\n"));
}

TEST_CASE("a very long line is cut around its mark") {
    const auto file =
        SourceFile::make("f", std::string(9000, 'a') + " X " + std::string(9000, 'b'));
    const std::string text =
        excerpt_text(Span{file.get(), 1, 9002, 1, 9003}, "f", {}, Style::Ink::Red, 1);
    CHECK(text.size() < 500);
    CHECK(has_text(text, "a X b"));
}

TEST_CASE("users' text cannot steer a terminal") {
    CHECK(findings_text({saying("a\x1b[2J\nb\xc2\x9b")}, {}) ==
          "error[rule]: a\\x1b[2J\\x0ab\\x9b\n");
    CHECK(Style{true}.paint(Style::Ink::Green, "\x1b") == "\x1b[32m\\x1b\x1b[0m");
}

TEST_CASE("a finding in JSON has the contract's fields") {
    CHECK(finding_json(lost_row()) == Json::parse(R"({
        "rule": "lost-row", "severity": "error", "message": "9.2 is not built",
        "feedstock": "cupy/", "platforms": ["linux-64"],
        "file": "recipe/conda_build_config.yaml", "line": 2, "label": "replaced by 11.0",
        "culprits": [{"file": "/pin/migrations/cuda 110.yaml", "line": 2, "label": null}],
        "notes": ["the others are not involved"],
        "fix": {"description": "delete it", "proof": "9.2 is back",
                "diff": "--- a/x\n+++ /dev/null\n-gone\n", "safety": "safe", "target": "feedstock"},
        "suggestions": []
    })"));
    const Json bare = finding_json(saying("x"));
    CHECK(bare.at("file").is_null());
    CHECK(bare.at("fix").is_null());
}

TEST_CASE("bytes that are not UTF-8 still give valid JSON") {
    const Json json = Json::parse(document_json_text({.findings = {saying("caf\xe9")}}));
    CHECK(json["findings"][0]["message"] == "caf\xef\xbf\xbd");
}

TEST_CASE("an annotation is one line, pinned to the feedstock's file") {
    Finding finding = lost_row();
    std::swap(finding.where, finding.culprits.front());
    finding.feedstock = "a,b";
    finding.message = "100%\n::stop-commands::x";
    const std::string text = annotations_text({finding});
    CHECK(text.starts_with(
        "::error "
        "file=a%2Cb/recipe/conda_build_config.yaml,line=2,title=lost-row::100%25%0A::stop"));
    CHECK(split_lines(text).size() == 1);
    CHECK(annotations_text({{.rule = "r", .severity = Severity::Note, .message = "m"}}) ==
          "::notice title=r::m\n");
}

TEST_CASE("SARIF locates a result and keeps brackets from making a link") {
    const Json log = Json::parse(sarif_text({lost_row(), saying("[a](b) {0}")}));
    CHECK(log["version"] == "2.1.0");
    const Json& run = log["runs"][0];
    CHECK(run["tool"]["driver"]["rules"].size() == 2);
    CHECK(run["results"][0]["locations"][0]["physicalLocation"] == Json::parse(R"({
        "artifactLocation": {"uri": "cupy/recipe/conda_build_config.yaml"},
        "region": {"startLine": 2}})"));
    CHECK(run["results"][0]["relatedLocations"][0]["physicalLocation"]["artifactLocation"]["uri"] ==
          "file:///pin/migrations/cuda%20110.yaml");
    CHECK(run["results"][1]["message"]["text"] == "\\[a\\](b) {{0}}");
    CHECK(run["results"][1]["locations"].size() == 1);
    CHECK(Json::parse(sarif_text({}))["runs"][0]["results"] == Json::array());
}

TEST_CASE("users' text stays text in Markdown") {
    CHECK(markdown_text("cdt_name is <b>x</b> for @team #1 _a_ www.x.org") ==
          "cdt_name is `<b>x</b>` for `@team` `#1` `_a_` `www.x.org`");
    CHECK(markdown_code("a`b\n# c") == "`` a`b\\x0a# c ``");
    CHECK(markdown_block("```\nx\n") == "````\n```\nx\n````\n");
    CHECK(has_text(document_markdown({.findings = {saying("set `a: <b>`, now")}}),
                   ": set `a: <b>`, now\n"));
    CHECK(has_text(document_markdown({.findings = {saying("`a`<i>")}}), ": `` `a`<i> ``\n"));
}

}  // namespace
}  // namespace varsolve
