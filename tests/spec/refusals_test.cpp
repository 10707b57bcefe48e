#include <doctest/doctest.h>

#include "index/release.hpp"
#include "solve/comparison.hpp"
#include "spec/match_spec.hpp"
#include "spec/platform.hpp"

namespace varsolve {
namespace {

struct RefusedTexts {
    std::string reason;
    Strings texts;
};

template <class Parse>
void check_reasons(const Parse& parse, const std::vector<RefusedTexts>& table) {
    for (const RefusedTexts& refused : table) {
        for (const std::string& text : refused.texts) {
            CAPTURE(text);
            CHECK_FALSE(parse(text).has_value());
            CHECK(std::string(parse(text).reason()) == refused.reason);
        }
    }
}

TEST_CASE("what parses has no reason") {
    CHECK(Version::parse("1!2.0+cuda").reason().empty());
    CHECK(VersionSpec::parse("(>=1,<2)|3.*").reason().empty());
    CHECK(MatchSpec::parse("nccl 2.* h*").reason().empty());
    CHECK(Platform::parse("linux_64").reason().empty());
}

TEST_CASE("results compare as optionals do") {
    CHECK((Version::parse("1.0") == Version::parse("1")));
    CHECK((Version::parse("1.9") < Version::parse("1.10")));
    CHECK((Version::parse("") < Version::parse("None")));
}

TEST_CASE("a refused version says why") {
    check_reasons(Version::parse,
                  {{"a version is missing", {"", "  "}},
                   {"a version cannot have both `-` and `_`", {"1-2_3"}},
                   {"a version has only letters, digits and the signs . _ - + ! *", {"1 2", ">=1"}},
                   {"a version has at most one `!` and one `+`", {"1!2!3", "1+2+3"}},
                   {"the epoch, before `!`, must be a number", {"a!1", "!1"}},
                   {"a part of the version is empty", {"1..2", "1.", ".1", "1+", "1!"}}});
    check_reasons(numeric_version, {{"a version must start with a digit", {"", "None", ">=11"}},
                                    {"a wildcard is not allowed", {"11.*"}},
                                    {"a part of the version is empty", {"11..8"}}});
    check_reasons(Release::parse,
                  {{"a release starts with a number", {"", "dev", ">=2"}},
                   {"a part of the version is empty", {"2..8"}},
                   {"only `dev` or a `+` label may follow a release's numbers", {"2.8,<3", "2a"}}});
}

TEST_CASE("a refused version constraint says why") {
    check_reasons(VersionSpec::parse,
                  {{"a version is missing", {"", ">=", ">=1,", "|2", "()"}},
                   {"a part of the version is empty", {">=1,<2..0"}},
                   {"a `(` is not closed", {"(1|2", "((1)"}},
                   {"a `)` closes nothing", {"1)", "(1))"}},
                   {"a `,` or `|` is missing beside a bracket", {"1(2)", "(1)2"}},
                   {"its brackets are nested too deeply", {std::string(1000, '(')}}});
}

TEST_CASE("a refused package spec says why") {
    check_reasons(MatchSpec::parse,
                  {{"the package's name is missing", {"", ">=2", "conda-forge::"}},
                   {"a version is missing", {"nccl >=", "nccl[version=]", "nccl[build_number=>]"}},
                   {"a `[` needs a `]` at the very end", {"nccl[", "nccl[build=a] 2"}},
                   {"a field in `[]` is written as name=value", {"nccl[2.8]"}},
                   {"a quote is not closed", {"nccl[version='2]"}},
                   {"the fields in `[]` are version, build, build_number, channel, subdir, when, "
                    "extras and flags",
                    {"nccl[md5=0]"}},
                   {"the build string is missing", {"nccl=2.8=", "nccl[build='']"}},
                   {"a build string has only letters, digits and the signs . _ - + *",
                    {"nccl 2 ^h.*$", "nccl 2 a b"}}});
}

TEST_CASE("a refused platform says why") {
    check_reasons(Platform::parse, {{"it needs a system and an architecture, with `-` between them",
                                     {"", "linux", "linux-", "-64"}},
                                    {"its two parts may have only letters, digits and underscores",
                                     {"linux-x86-64", "linux-64,osx", " linux-64"}}});
}

}  // namespace
}  // namespace varsolve
