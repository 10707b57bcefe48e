#include <doctest/doctest.h>

#include <set>

#include "repair/lint.hpp"
#include "report/findings.hpp"
#include "support/cases.hpp"
#include "support/paths.hpp"
#include "syntax/yaml/parse.hpp"

namespace varsolve::testing {
namespace {

std::vector<Finding> alarms_of(const Inputs& inputs) {
    std::vector<Finding> findings = lint(inputs, {}).findings;
    std::erase_if(findings, [](const Finding& each) { return each.severity == Severity::Note; });
    return findings;
}

TEST_CASE("each incident gets its verdict, and one finding says all that it must" *
          needs_shared()) {
    const fs::path cases = shared("incidents");
    for (const fs::path& folder : case_folders(cases)) {
        const FilePtr file = read_source(folder / "case.json");
        const YamlPtr expected = parse_yaml(*file);
        const std::vector<Finding> alarms = alarms_of(load_case(folder));
        INFO(folder.filename().string(), "\n", findings_text(alarms, {}));
        const auto says_all = [&](const Finding& finding) {
            const std::string text = join(sentences_of(finding), "\n");
            return std::ranges::all_of((*expected)["must_mention"].items, [&](const YamlPtr& word) {
                return has_text(text, word->text);
            });
        };
        CHECK(std::ranges::any_of(alarms, says_all) == ((*expected)["verdict"].text != "clean"));
    }
}

TEST_CASE("on the CuPy incident lint blames one migrator, and its repair gives the merged matrix" *
          needs_shared()) {
    const fs::path cases = shared("corpus/cases");
    for (const std::string name : {"cupy-pr102-broken", "cupy-pr102-second-try"}) {
        const Inputs inputs = load_case(cases / name);
        std::set<std::string> migrators;
        for (const Finding& finding : alarms_of(inputs)) {
            for (const Label* span : spans_of(finding)) {
                if (finding.severity == Severity::Error &&
                    has_text(span->file->path(), "migrations/"))
                    migrators.emplace(span->file->name());
            }
        }
        CHECK(migrators == std::set<std::string>{"cuda110.yaml"});

        const FixResult result = fix_errors(inputs, {});
        CHECK(result.changes.size() == (name.ends_with("broken") ? 2 : 1));
        const Inputs fixed = inputs.with(result.changes);
        CHECK(first_difference(rendered_files(render(fixed)),
                               stored_job_files(cases / "cupy-pr102-fixed/expected")) == "");
        CHECK(fix_errors(fixed, {}).changes.empty());
    }
}

TEST_CASE("the sound cases of the corpus raise no alarm but two true ones" * needs_shared()) {
    const fs::path cases = shared("corpus/cases");
    for (const fs::path& folder : case_folders(cases)) {
        const std::string name = folder.filename().string();
        if (is_one_of(name, {"cupy-pr102-broken", "cupy-pr102-second-try"})) continue;
        std::vector<Finding> alarms = alarms_of(load_case(folder));
        std::erase_if(alarms, [&](const Finding& finding) {
            return name.starts_with("cupy") && finding.rule == "nccl-past-last-supported";
        });
        // One pytorch-cpu was built for four Pythons, and pinned the pytorch of just one.
        std::erase_if(alarms, [&](const Finding& finding) {
            return name == "pytorch-cpu-20210725" && finding.rule == "ambiguous-exact-pin";
        });
        CHECK_MESSAGE(findings_text(alarms, {}) == "", name);
    }
}

}  // namespace
}  // namespace varsolve::testing
