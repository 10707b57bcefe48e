#include "index/channels.hpp"

#include <doctest/doctest.h>
#include <zstd.h>

#include "support/channel.hpp"

namespace varsolve::testing {
namespace {

const Platform kLinux64{"linux", "64"};

std::string nccl_versions_at(const Strings& places, std::optional<std::int64_t> as_of = {}) {
    Channels channels(places, {.as_of = as_of});
    Strings versions;
    for (const Record& record : channels.conda(kLinux64).index().package("nccl").records) {
        versions.push_back(record.version->str());
    }
    return join(versions, " ");
}

std::string refusal_of_index(const std::string& name, const std::string& content) {
    const Scratch folder(Files{{name, content}});
    try {
        Channels channels({folder / name}, {});
        channels.apt_versions("libnccl2", kLinux64);
        channels.conda(kLinux64).index().package("nccl");
    } catch (const Error& error) {
        CHECK(error.exit() == Exit::BadCall);
        CHECK(has_text(error.what(), name));
        return error.what();
    }
    return "";
}

std::string zstd_packed(const std::string& text) {
    std::string packed(ZSTD_compressBound(text.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), text.data(), text.size(), 1));
    return packed;
}

}  // namespace

TEST_CASE("a channel is a folder, a subdir, a file or a file URL, plain or packed") {
    const std::string text = repodata_text({{"nccl", "2.9"}, {"nccl", "2.10"}});
    const Scratch folder({{"plain/linux-64/repodata.json", text},
                          {"packed/linux-64/repodata.json.zst", zstd_packed(text)},
                          {"saved.json", "\xEF\xBB\xBF" + replace_all(text, "\n", " \r\n")},
                          {"more.json", repodata_text({{"nccl", "2.8"}})}});
    for (const std::string& place :
         {folder / "plain", folder / "plain/linux-64/", folder / "packed", folder / "saved.json",
          "file://" + folder / "plain", folder / "packed/linux-64/repodata.json.zst"}) {
        CAPTURE(place);
        CHECK(nccl_versions_at({place}) == "2.10 2.9");
    }
    CHECK(nccl_versions_at({folder / "more.json", folder / "plain"}) == "2.10 2.9 2.8");
    CHECK_FALSE(Channels({folder / "plain"}, {}).conda({"win", "64"}).index().covers_platform());
    CHECK_THROWS_WITH(Channels({"./missing"}, {}), "the channel ./missing does not exist");
}

TEST_CASE("--as-of hides later builds, whether they count in seconds or in milliseconds") {
    const Scratch folder(
        Files{{"index.json", repodata_text({{"nccl", "1"},
                                            {"nccl", "2", {}, {}, 0, 1614383999},
                                            {"nccl", "3", {}, {}, 0, 1614384000001}})}});
    CHECK(nccl_versions_at({folder / "index.json"}, parse_as_of("2021-02-27")) == "2 1");
    CHECK(nccl_versions_at({folder / "index.json"}, parse_as_of("2021-02-26T12:00")) == "1");
    for (const char* text :
         {"2021-02-26T17:00:51", "2021-02-26 17:00:51Z", "2021-02-26T18:00:51+01:00"}) {
        CHECK(parse_as_of(text) == 1614358851000);
    }
    for (const char* text : {"yesterday", "2021-02-30", "26-02-21", "2021-02-26T25:00"}) {
        CHECK_FALSE(parse_as_of(text));
    }
}

TEST_CASE("apt versions come newest first, for the platform's architecture") {
    const Scratch folder(
        Files{{"Packages",
               "Package: libnccl2\r\nVersion: 2.9.9-1+cuda11.3\r\nDescription: a\r\n b\r\n\r\n"
               "Package: libnccl2\nVersion: 2.16.5-1+cuda11.8\nArchitecture: amd64\n\n"
               "Package: libnccl2\nVersion: 2.18.3-1+cuda12.1\nArchitecture: arm64"}});
    CHECK(Channels({folder.path()}, {}).apt_versions("libnccl2", kLinux64) ==
          Strings{"2.16.5-1+cuda11.8", "2.9.9-1+cuda11.3"});
}

TEST_CASE("a broken index is refused by name") {
    const std::string text = repodata_text({{"nccl", "2.9"}});
    CHECK(has_text(refusal_of_index("a.json", text.substr(0, text.size() - 9)), "cut off"));
    CHECK(has_text(refusal_of_index("a.json", "[]"), "not a JSON object"));
    CHECK(has_text(refusal_of_index("a.json", "{\"a\":" + std::string(50'000, '[')), "nested"));
    CHECK(has_text(refusal_of_index("a.json", replace_all(text, "[]", "3")), "not a valid"));
    CHECK(has_text(refusal_of_index("a.json.zst", zstd_packed(text).substr(0, 40)), "cut off"));
    CHECK(
        has_text(refusal_of_index("Packages.lz4", "\x04\x22\x4d\x18 garbage"), "not a valid apt"));
}

}  // namespace varsolve::testing
