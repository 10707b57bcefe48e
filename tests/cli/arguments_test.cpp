#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "support/paths.hpp"
#include "support/small_feedstock.hpp"

namespace varsolve::testing {
namespace {

TEST_CASE("help and version go to stdout") {
    CHECK(run_varsolve({"--version"}).out == "varsolve " VARSOLVE_VERSION "\n");
    CHECK(has_text(run_varsolve({"--help"}).out, "\n  explain "));
    const Outcome help = run_varsolve({"diff", "--base", "x", "--help"});
    CHECK(help.exit == 0);
    CHECK(has_text(help.out, "--base REV|DIR"));
    CHECK(has_text(help.out, "Examples:\n  varsolve diff "));
    CHECK(run_varsolve({"help", "diff"}).out == help.out);
}

TEST_CASE("a wrong call exits with 2 and names its fault, in JSON too") {
    const std::vector<std::pair<Strings, std::string>> calls{
        {{"rendre"}, "no command `rendre`"},
        {{"render", "--bogus"}, "no option --bogus"},
        {{"render", "a", "b"}, "`b` is one argument too many"},
        {{"render", "--out=", "a"}, "--out= has no value"},
        {{"render", "--out", "x", "--write"}, "exclude each other"},
        {{"render", "--platform", "linux-65"}, "`linux-65` is not a platform"},
        {{"render", "--emulate", "2"}, "does not emulate"},
        {{"render", "--env", "X"}, "NAME=VALUE"},
        {{"render", "-m", "absent.yaml"}, "cannot read absent.yaml"},
        {{"render", "--pinning", "absent"}, "no pinning at absent"},
        {{"render", "absent"}, "absent is not a folder"},
        {{"diff"}, "needs --base"},
        {{"explain", "--why-not", "python"}, "KEY=VALUE"}};
    for (auto [words, message] : calls) {
        INFO(join(words, " "));
        const Outcome text = run_varsolve(words);
        CHECK(text.exit == 2);
        CHECK(text.out.empty());
        CHECK(has_text(text.err, message));
        words.insert(words.begin() + 1, "--format=json");
        const auto json = nlohmann::json::parse(run_varsolve(words).out);
        CHECK(json["schema"] == 1);
        CHECK(json["emulates"] == "2026.8");
        CHECK(has_text(json["findings"][0]["message"].get<std::string>(), message));
    }
    CHECK(run_varsolve({}).exit == 2);
    CHECK(has_text(run_varsolve({"render", "--format", "xml"}).err, "text and json"));
}

/// For calls that need a shell: `variables` go before the program, and `rest` after it.
int run_in_shell(const std::string& variables, const std::string& rest) {
    const int status = std::system((variables + " '" + program().string() + "' " + rest).c_str());
    return WEXITSTATUS(status);
}

TEST_CASE("output that cannot be written is an error") {
    CHECK(run_in_shell("", "--help >/dev/full 2>&1") == 2);
}

TEST_CASE("a terminal gets colour, unless NO_COLOR is set") {
    const auto on_terminal = [](const std::string& variables) {
        const int terminal = ::posix_openpt(O_RDWR | O_NOCTTY);
        REQUIRE((terminal >= 0 && ::grantpt(terminal) == 0 && ::unlockpt(terminal) == 0));
        run_in_shell(variables, std::string("absent 2>") + ::ptsname(terminal));
        std::string start(5, ' ');
        CHECK(::read(terminal, start.data(), start.size()) == 5);
        ::close(terminal);
        return start;
    };
    CHECK(on_terminal("TERM=xterm NO_COLOR=") == "\x1b[1;3");
    CHECK(on_terminal("TERM=xterm NO_COLOR=1") == "error");
}

TEST_CASE("a download comes before a conda prefix of unknown age, and after a newer one") {
    const SmallFeedstock small;
    fs::create_directories(small / "cache/varsolve");
    const std::string cached = small / "cache/varsolve/pinning";
    fs::copy(small / "pinning", cached);
    fs::last_write_time(cached, fs::file_time_type::clock::now() - std::chrono::hours(80));
    const auto remark = [&](const std::string& prefix) {
        run_in_shell("XDG_CACHE_HOME='" + small / "cache" + "' CONDA_PREFIX='" + prefix + "'",
                     "render '" + small / "feedstock" + "' >/dev/null 2>'" + small / "err" + "'");
        return read_files(small.path()).at("err");
    };
    const std::string download =
        "pinning: " + cached + " (of unknown age; downloaded 3 days ago)\n";
    CHECK(remark(small / "feedstock") == download);
    CHECK(remark(small / "pinning") == download);
    small.write({{"pinning/conda-meta/conda-forge-pinning-2999.01.02-0.json", "{}"}});
    CHECK(
        remark(small / "pinning").starts_with("pinning: " + small / "pinning" + " (of 2999-01-02"));
}

TEST_CASE("a --platform that the feedstock lacks is pointed out") {
    CHECK(has_text(SmallFeedstock().run("render", {"--platform", "osx-arm64"}).err,
                   "does not enable osx-arm64"));
}

TEST_CASE("the pinning comes from the flag or else the settings, and is named") {
    const SmallFeedstock small;
    const Outcome without = run_varsolve({"render", small / "feedstock"});
    CHECK(without.exit == 2);
    CHECK(has_text(without.err, "varsolve pinning update"));

    small.write({{"feedstock/.varsolve.yaml", "version: 1\npinning: ../other\n"},
                 {"other/conda_build_config.yaml", "python: 3.9\ndocker_image: image\n"}});
    CHECK(run_varsolve({"render", small / "feedstock"}).err ==
          "pinning: " + small / "other" + "\n");
    CHECK(small.run("render").err == "pinning: " + small / "pinning" + "\n");
}

TEST_CASE("settings cannot pass off another file as the pinning") {
    const SmallFeedstock small(
        {{"private.txt", "kept: [to itself\n"},
         {"feedstock/.varsolve.yaml", "version: 1\npinning: ../private.txt\n"}});
    const Outcome outcome = run_varsolve({"render", small / "feedstock"});
    CHECK(outcome.exit == 2);
    CHECK(!has_text(outcome.err, "to itself"));
}

TEST_CASE("a bare recipe needs no pinning, and takes -m and --env") {
    const SmallFeedstock small(
        Files{{"more.yaml", "zlib:\n- 7  # [os.environ.get('Z') == 'a=b']\n- 8\n"}});
    const Outcome outcome =
        run_varsolve({"render", "-m", small / "more.yaml", "--env", "Z=a=b", "--platform",
                      "linux-64", "--bare", small / "feedstock/recipe"});
    CHECK(outcome.exit == 0);
    CHECK(outcome.out == "linux-64: 2 jobs\n  zlib\n  7\n  8\n");
}

TEST_CASE("reading a feedstock's recipe folder by itself is pointed out") {
    const SmallFeedstock small;
    const Strings call{"render", small / "feedstock/recipe", "--bare"};
    CHECK(has_text(run_varsolve(call).err, "note[recipe-without-feedstock]"));
    fs::remove(small / "feedstock/conda-forge.yml");
    CHECK_FALSE(has_text(run_varsolve(call).err, "recipe-without-feedstock"));
}

}  // namespace
}  // namespace varsolve::testing
