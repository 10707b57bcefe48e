#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "support/paths.hpp"
#include "support/scratch.hpp"

namespace varsolve::testing {
namespace {

TEST_CASE("impact does not blame a migrator for a fault that was there before" * needs_shared()) {
    const fs::path folder = shared("faults/impact-blames-an-old-fault");
    const Outcome outcome = run_varsolve({"impact", folder / "pinning/migrations/gcc13.yaml",
                                          folder / "feedstock", "--pinning", folder / "pinning"});
    CHECK(has_text(outcome.out, "changed"));
    CHECK_FALSE(has_text(outcome.out, "broken"));
    CHECK(outcome.exit == 0);
}

TEST_CASE("a repair that another rule objects to is not offered" * needs_shared()) {
    const Outcome outcome =
        run_varsolve({"lint", shared("faults/verified-fix-adds-a-finding/recipe"), "--pinning=none",
                      "--platform=linux-64", "--format=json"});
    const auto findings = nlohmann::json::parse(outcome.out)["findings"];
    REQUIRE_FALSE(findings.empty());
    for (const auto& finding : findings) {
        CHECK(finding["rule"] == "nccl-past-last-supported");
        CHECK(finding["fix"].is_null());
    }
}

TEST_CASE("a harmless no-break space does not hide the advice on a broken selector" *
          needs_shared()) {
    const Outcome outcome = run_varsolve(
        {"lint", shared("faults/no-break-space-hides-the-cause/recipe"), "--pinning=none"});
    CHECK(has_text(outcome.out, "a selector is a Python expression"));
    CHECK_FALSE(has_text(outcome.out, "no-break space"));
}

}  // namespace
}  // namespace varsolve::testing
