#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "support/paths.hpp"
#include "support/small_feedstock.hpp"

namespace varsolve::testing {
namespace {

nlohmann::json impact_of(const SmallFeedstock& place, const std::string& migrator,
                         const Strings& feedstocks = {}) {
    place.write({{"new.yaml", "migrator_ts: 9\n" + migrator}});
    Strings words{"impact", place / "new.yaml", "--pinning", place / "pinning", "--format", "json"};
    for (const std::string& folder : feedstocks) words.push_back(place / folder);
    const Outcome outcome = run_varsolve(words);
    auto json = nlohmann::json::parse(outcome.out);
    json["exit"] = outcome.exit;
    return json;
}

TEST_CASE("impact takes the pinning that a feedstock's settings name") {
    const SmallFeedstock place(
        Files{{"feedstock/.varsolve.yaml", "version: 1\npinning: ../pinning\n"},
              {"pinning/migrations/zlib14.yaml", "migrator_ts: 1\nzlib:\n  - 1.4\n"}});
    const Outcome outcome = run_varsolve({"impact", "zlib14", place / "feedstock"});
    CHECK(outcome.exit == 0);
    CHECK(has_text(outcome.out, "zlib14.yaml"));
}

TEST_CASE("impact tries a migrator against the pinning and each open migrator") {
    const SmallFeedstock place(
        Files{{"pinning/migrations/zlib14.yaml", "migrator_ts: 1\nzlib:\n  - 1.4\n"}});
    CHECK(impact_of(place, "openssl:\n  - 4\n")["findings"].empty());
    const auto conflict = impact_of(place, "zlib:\n  - 1.3\n")["findings"].at(0);
    CHECK(conflict["rule"] == "migrator-conflict");
    CHECK(conflict["message"].get<std::string>().starts_with("together with zlib14.yaml"));
    const auto broken = impact_of(place, "python:\n  - 3.11\n  - 3.12\n  - 3.13\n");
    CHECK(broken["findings"].at(0)["rule"] == "zip-length-mismatch");
    CHECK(broken["exit"] == 1);
}

TEST_CASE("impact groups feedstocks by what happens to them") {
    const SmallFeedstock place;
    for (const char* name : {"same", "lists", "spared"})
        fs::copy(place / "feedstock", place / name, fs::copy_options::recursive);
    place.write({{"lists/recipe/conda_build_config.yaml", "zlib:\n  - 1.0\n  - 1.1\n"},
                 {"spared/recipe/meta.yaml", "package:\n  name: a\n  version: 1\n"}});
    const auto json =
        impact_of(place, "zlib:\n  - 1.3\n", {"feedstock", "same", "lists", "spared"});
    CHECK(json["exit"] == 1);
    REQUIRE(json["causes"].size() == 2);
    CHECK(json["causes"][0]["cause"] == "migrator-overrides-config");
    CHECK(json["causes"][0]["feedstocks"] == Strings{place / "lists"});
    CHECK(json["causes"][1]["cause"] == "zlib: 1.2 -> 1.3");
    CHECK(json["causes"][1]["changed"] == 4);
}

TEST_CASE("impact alone finds the row that broke CuPy" * needs_shared()) {
    const fs::path pinning = shared("corpus/pinning/20210225-0c33528d0");
    const Outcome outcome =
        run_varsolve({"impact", pinning / "migrations/cuda110.yaml", "--format", "json"});
    CHECK(outcome.exit == 1);
    const auto findings = nlohmann::json::parse(outcome.out)["findings"];
    CHECK(std::ranges::any_of(findings, [](const nlohmann::json& finding) {
        return finding["rule"] == "cuda-needs-newer-glibc" && finding["line"] == 64 &&
               finding["file"].get<std::string>().ends_with("cuda110.yaml");
    }));
}

}  // namespace
}  // namespace varsolve::testing
