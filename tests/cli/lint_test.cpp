#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "support/paths.hpp"
#include "support/small_feedstock.hpp"

namespace varsolve::testing {
namespace {

const std::string kOwnConfig = "feedstock/recipe/conda_build_config.yaml";
const std::string kTwoBlocks =
    "# Ours\nzlib:\n  - 1.1  # [linux]\n  - 1.2\n# Theirs\nzlib:\n  - 1.2\n";

/// "SEVERITY RULE" for each finding.
std::string linted(const Files& files) {
    const auto json =
        nlohmann::json::parse(SmallFeedstock(files).run("lint", {"--format", "json"}).out);
    Strings found;
    for (const auto& finding : json["findings"])
        found.push_back(finding["severity"].get<std::string>() + " " +
                        finding["rule"].get<std::string>());
    return join(found, ", ");
}

TEST_CASE("lint exits 1 on an error, and on a warning only with --strict") {
    const Outcome clean = SmallFeedstock().run("lint", {"--strict"});
    CHECK(clean.exit == 0);
    CHECK(clean.out == "no findings\n");
    CHECK(SmallFeedstock(Files{{kOwnConfig, kTwoBlocks}}).run("lint").exit == 1);
    const SmallFeedstock warned(Files{{kOwnConfig, "zlib:\n  - 1.1  # [windows]\n"}});
    CHECK(warned.run("lint").exit == 0);
    CHECK(warned.run("lint", {"--strict"}).exit == 1);
}

TEST_CASE("a misspelled platform is blamed, and not the files that lack values for it") {
    const auto with_settings = [](const std::string& settings) {
        return linted({{"feedstock/conda-forge.yml", settings},
                       {kOwnConfig,
                        "python:\n  - 3.11\n  - 3.12  # [x86_64 or aarch64]\n"
                        "numpy:\n  - 1.22\n  - 1.26\n"}});
    };
    CHECK(with_settings("build_platform: {linux_aarch64: linux_64}\n").empty());
    CHECK(with_settings("build_platform: {linux_arch64: linux_64}\n") ==
          "error misspelled-platform");
    CHECK(with_settings("provider: {linux-aarch64: default}\n") == "warning misspelled-platform");
    CHECK(with_settings("provider: {linux: azure, osx_64: azure}\n").empty());
}

TEST_CASE("the rest of a zip gets no selector where the overridden key has none") {
    const SmallFeedstock feedstock(
        Files{{"feedstock/conda-forge.yml", "{}\n"},
              {"pinning/conda_build_config.yaml",
               "python:\n  - 3.11\n  - 3.12\nnumpy:\n  - 1.26\n  - 2.0\nzip_keys:  # [unix]\n"
               "  - [python, numpy]  # [unix]\n"},
              {kOwnConfig, "python:\n  - 3.12\n"}});
    CHECK(feedstock.run("lint", {"--fix"}).exit == 0);
    const std::string fixed = read_files(feedstock.path()).at(kOwnConfig);
    CHECK(has_text(fixed, "numpy:"));
    CHECK(!has_text(fixed, "# ["));
}

TEST_CASE("a no-break space that breaks a file is named") {
    const SmallFeedstock pasted(Files{{"feedstock/conda-forge.yml", "provider:\xC2\xA0{}\n"}});
    CHECK(has_text(pasted.run("lint", {"--format=json"}).out, "line 1 has a no-break space"));
}

TEST_CASE("lint says when it is given a feedstock's recipe folder") {
    const SmallFeedstock place;
    CHECK(has_text(run_varsolve({"lint", place / "feedstock/recipe", "--pinning=none"}).out,
                   "note[recipe-without-feedstock]"));
}

TEST_CASE("a platform that is not enabled is noted once") {
    for (const char* command : {"render", "check", "solve", "lint"}) {
        const auto json = nlohmann::json::parse(
            SmallFeedstock().run(command, {"--platform=linux-s390x", "--format=json"}).out);
        CHECK(std::ranges::count_if(json["findings"], [](const auto& finding) {
                  return finding["rule"] == "platform-not-enabled";
              }) == 1);
    }
}

TEST_CASE("--fix keeps comments, selectors and line ends, and a second run changes nothing") {
    const auto saved = [](const std::string& text) {
        return "\xEF\xBB\xBF" + replace_all(text, "\n", "\r\n");
    };
    const SmallFeedstock feedstock(Files{{kOwnConfig, saved(kTwoBlocks)}});
    const Outcome first = feedstock.run("lint", {"--fix"});
    CHECK(first.exit == 0);
    CHECK(first.out.starts_with("fixed repeated-key: delete the repeated zlib"));
    const Files fixed = read_files(feedstock.path());
    CHECK(fixed.at(kOwnConfig) == saved("# Ours\nzlib:\n  - 1.1  # [linux]\n  - 1.2\n# Theirs\n"));
    CHECK(feedstock.run("lint", {"--fix"}).out == "no findings\n");
    CHECK(read_files(feedstock.path()) == fixed);
}

TEST_CASE("git applies a repair's diff, with the result of --fix") {
    for (const std::string& text :
         {kTwoBlocks, replace_all(kTwoBlocks, "\n", "\r\n"), std::string(trim(kTwoBlocks)),
          std::string("zlib: [1.1, 1.2]\n\n\n\n\n\n\n\n\nopenssl:\n  - 1")}) {
        const SmallFeedstock patched(Files{{kOwnConfig, text}});
        const auto json = nlohmann::json::parse(patched.run("lint", {"--format", "json"}).out);
        patched.write({{"patch", json["findings"].at(0)["fix"]["diff"].get<std::string>()}});
        run_git(patched / "feedstock", "apply --whitespace=nowarn ../patch");
        const SmallFeedstock fixed(Files{{kOwnConfig, text}});
        CHECK(has_text(fixed.run("lint", {"--show-fixes"}).out,
                       "\n--- a/recipe/conda_build_config.yaml\n"));
        fixed.run("lint", {"--fix"});
        CHECK(read_files(patched / "feedstock") == read_files(fixed / "feedstock"));
    }
}

TEST_CASE("--fix leaves the pinning and the warnings alone") {
    const std::string migrator =
        "migrator_ts: 1\n__migrator:\n  ordering:\n    zlib:\n      - 1.3\nzlib:\n  - 1.3\n";
    const SmallFeedstock feedstock(Files{{"pinning/migrations/m.yaml", migrator},
                                         {"feedstock/.ci_support/migrations/m.yaml", migrator},
                                         {kOwnConfig, "openssl:\n  - 1  # [windows]\n"}});
    const Files before = read_files(feedstock.path());
    const Outcome outcome = feedstock.run("lint", {"--fix"});
    CHECK(outcome.exit == 1);
    CHECK(has_text(outcome.out, "fix in the pinning"));
    CHECK(read_files(feedstock.path()) == before);
}

TEST_CASE("settings and comments change a rule's severity") {
    const auto with_setting = [](const std::string& line) {
        return linted({{kOwnConfig, kTwoBlocks},
                       {"feedstock/.varsolve.yaml", "version: 1\nlint:\n  " + line}});
    };
    CHECK(with_setting("repeated-key: off") == "");
    CHECK(with_setting("repeated-key: note") == "note repeated-key");
    CHECK(with_setting("repeated-keys: off") == "error repeated-key, warning invalid-setting");

    const auto with_comment = [](const std::string& place, const std::string& comment) {
        return linted({{kOwnConfig, replace_all(kTwoBlocks, place, comment)}});
    };
    CHECK(with_comment("# Theirs", "# varsolve: off repeated-key") == "");
    CHECK(with_comment("Theirs\nzlib:", "\nzlib:  # varsolve: warning repeated-key") ==
          "warning repeated-key");
    CHECK(with_comment("# Theirs", "# varsolve: off no-jobs") == "error repeated-key");
    CHECK(with_comment("# Theirs", "# varsolve: hush") ==
          "error repeated-key, warning invalid-setting");
}

TEST_CASE("what conda-smithy fails on cannot be switched off") {
    CHECK(linted(
              {{kOwnConfig, "numpy:\n  - 3\n"},
               {"feedstock/.varsolve.yaml", "version: 1\nlint:\n  partial-zip-override: off\n"}}) ==
          "error partial-zip-override");
}

TEST_CASE("a many-valued key that only an output's script uses is left to chance") {
    CHECK(linted({{"feedstock/recipe/meta.yaml",
                   "package:\n  name: a\n  version: 1\noutputs:\n  - name: b\n    script: b.sh\n"},
                  {"feedstock/recipe/b.sh", "echo $zlib\n"},
                  {kOwnConfig, "zlib:\n  - 1\n  - 2\n"}}) == "warning hash-dependent-result");
}

}  // namespace
}  // namespace varsolve::testing
