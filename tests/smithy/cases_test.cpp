#include "support/cases.hpp"

#include <doctest/doctest.h>

#include "support/paths.hpp"

namespace varsolve::testing {
namespace {

/// A case with expected/ renders to just those files. One without it fails at a file and line.
void check_case(const fs::path& folder, const char* results, std::string_view smithy) {
    const Matrix matrix = render(load_case(folder, smithy));
    const std::vector<Finding> findings = matrix.findings();
    INFO(folder.filename().string(), " ", (findings.empty() ? "" : findings[0].message));
    if (fs::exists(folder / results)) {
        CHECK_FALSE(matrix.failed());
        CHECK(first_difference(rendered_files(matrix), stored_job_files(folder / results)) == "");
        return;
    }
    REQUIRE(matrix.exit() == Exit::Failed);
    const auto error = std::ranges::find(findings, Severity::Error, &Finding::severity);
    CHECK(error->where.file != nullptr);
    CHECK(error->where.line > 0);
}

TEST_CASE("each fixture renders as conda-smithy 3.57 rendered it") {
    const auto folders = case_folders(checkout() / "fixtures/render");
    CHECK_FALSE(folders.empty());
    for (const fs::path& folder : folders) check_case(folder, "expected", "3.57");
}

TEST_CASE("each corpus case renders byte for byte" * needs_shared()) {
    const fs::path cases = shared("corpus/cases");
    const auto folders = case_folders(cases);
    CHECK(folders.size() >= 75);
    for (const fs::path& folder : folders) {
        check_case(folder, "expected", "3.57");
        if (fs::exists(folder / "committed")) check_case(folder, "committed", "2026.8");
    }
}

TEST_CASE("the faults of the render give conda-smithy's files, or fail as it does" *
          needs_shared()) {
    for (const char* name : {"tab-before-comment", "rerender-fails-empty-yum",
                             "selector-on-outputs-line", "staging-script-env"})
        check_case(shared("faults") / name, "expected", "2026.8");
    check_case(shared("faults/unsupported-truncate-filter"), "expected", "3.57");
}

TEST_CASE("the faults of the render are named for their cause" * needs_shared()) {
    for (const auto& [name, cause] : {std::pair("utf16-blames-selector", "is in UTF-16"),
                                      {"tab-before-comment", "conda_build_config.yaml has a tab"},
                                      {"unwarned-hash-py-selector", "`py<311`"}}) {
        const Matrix matrix = render(load_case(shared("faults") / name, "2026.8"));
        REQUIRE(matrix.findings().size() == 1);
        CHECK(has_text(matrix.findings()[0].message, cause));
    }
}

TEST_CASE("each incident renders or fails as it does in conda-smithy" * needs_shared()) {
    const fs::path cases = shared("incidents");
    for (const fs::path& folder : case_folders(cases)) {
        const bool fails = has_text(read_source(folder / "case.json")->text(), "\"error\"");
        if (fails || fs::exists(folder / "expected")) {
            check_case(folder, "expected", "3.57");
        } else {
            CHECK(rendered_files(render(load_case(folder))).empty());
        }
    }
}

}  // namespace
}  // namespace varsolve::testing
