#include "gpu/pins.hpp"

#include <doctest/doctest.h>

#include "support/channel.hpp"
#include "support/paths.hpp"

namespace varsolve::testing {
namespace {

PinTable pin_table(const Strings& places, PinsQuery query, const char* cuda = "",
                   const char* as_of = "") {
    if (const auto version = Version::parse(cuda)) query.cudas = {*version};
    Channels channels(places, {.as_of = parse_as_of(as_of)});
    return find_pins(query, channels, RuleSet());
}

/// "CUDA: last supported / last available, or else the status", for each row.
Strings pin_rows(const PinTable& table) {
    Strings rows;
    for (const Pin& pin : table.pins) {
        rows.push_back(fmt::format(
            "{}: {} / {}", pin.cuda, pin.last_supported ? pin.last_supported->str() : "?",
            pin.last_available.value_or(std::string(to_string(pin.status)))));
    }
    return rows;
}

const Files kAptIndex{{"Packages",
                       "Package: libnccl2\nVersion: 2.15.5-1+cuda11.8\n\n"
                       "Package: libnccl2\nVersion: 2.16.5-1+cuda11.8\n\n"
                       "Package: libnccl-dev\nVersion: 2.16.5-1+cuda11.8\n\n"
                       "Package: libnccl2\nVersion: 2.19.3-1+cuda12.2\n"}};

}  // namespace

TEST_CASE("pins shows what is supported beside what is available") {
    const Scratch channel(two_cuda_channel());
    CHECK(pin_rows(pin_table({channel.path()}, {"nccl"})) ==
          Strings{"9.2: 2.4.8 / unknown", "10.0: 2.6.4 / unknown", "10.1: 2.8.3 / unknown",
                  "10.2: 2.15.5 / 2.8.4.1", "11.0: ? / 2.8.4.1"});
    const auto cudnn = [&](const char* glibc) {
        return pin_rows(pin_table({channel.path()},
                                  {.request = "cudnn", .glibc = Version::parse(glibc)}, "11.0"));
    };
    CHECK(cudnn("") == Strings{"11.0: 9.10.2 / 8.1.0"});
    CHECK(cudnn("2.17") == Strings{"11.0: 9.10.2 / 8.0.5"});
    CHECK(cudnn("2.12") == Strings{"11.0: 9.10.2 / unavailable"});
    CHECK(pin_rows(pin_table({channel.path()}, {"absent"}, "11.0")) ==
          Strings{"11.0: ? / unknown"});
    const PinTable misspelled = pin_table({channel.path()}, {"ncl"});
    CHECK(misspelled.pins.empty());
    CHECK(misspelled.findings.at(0).message ==
          "the channels have no package named ncl for linux-64");
    CHECK(pin_rows(pin_table({}, {"nccl"}, "10.1")) == Strings{"10.1: 2.8.3 / unknown"});
}

TEST_CASE("pins lists the CUDA versions that a release has builds for") {
    const Scratch channel(two_cuda_channel());
    CHECK(pin_rows(pin_table({channel.path()}, {"nccl=2.7.8-1"})) ==
          Strings{"10.2: 2.15.5 / 2.7.8.1"});
    CHECK(pin_table({channel.path()}, {"nccl=2.8.4"}).pins.at(0).reason ==
          "only build 0 of 2.8.4.1: build 1 dropped this CUDA");
    CHECK(pin_table({channel.path()}, {"nccl=2.8.4"}, "", "2021-02-28").pins.at(0).reason.empty());
    const PinTable none = pin_table({channel.path()}, {"nccl=2.16.5"});
    CHECK(none.pins.empty());
    CHECK(has_text(none.findings.at(0).message, "must be built from source"));
}

TEST_CASE("pins gives apt's exact version") {
    const Scratch apt(kAptIndex);
    for (const PinsQuery& query : {PinsQuery{"libnccl2"}, {"nccl", "apt"}, {"nccl"}}) {
        const PinTable table = pin_table({apt.path()}, query, "11.8");
        CHECK(pin_rows(table) == Strings{"11.8: 2.16.5 / 2.16.5-1+cuda11.8"});
        CHECK(table.pins[0].install == "libnccl2=2.16.5-1+cuda11.8 libnccl-dev=2.16.5-1+cuda11.8");
        CHECK(
            has_text(table.findings.at(0).message, "a bare `libnccl2` installs 2.19.3-1+cuda12.2"));
    }
    CHECK(pin_rows(pin_table({apt.path()}, {"libnccl2=2.15.5-1+cuda11.8"})) ==
          Strings{"11.8: 2.16.5 / 2.15.5-1+cuda11.8"});
}

TEST_CASE("--as-of says that it cannot date an apt index") {
    const Scratch apt(kAptIndex);
    const Outcome outcome = run_varsolve(
        {"pins", "libnccl2", "--channel", apt.path(), "--as-of=2020-01-01", "--format=json"});
    CHECK(has_text(outcome.out, "channel-has-no-dates"));
}

TEST_CASE("pins tells a source build from an unsupported one") {
    const Scratch apt(kAptIndex);
    for (const Strings& places : {Strings{apt.path()}, Strings{}}) {
        CHECK(pin_rows(pin_table(places, {"libnccl2=2.19.3"}, "11.8")) ==
              Strings{"11.8: 2.16.5 / source"});
        CHECK(pin_rows(pin_table(places, {"libnccl2=2.19.3"}, "10.2")) ==
              Strings{"10.2: 2.15.5 / unsupported"});
        CHECK(pin_rows(pin_table(places, {"nccl=2.19.3", "source"}, "11.8")) ==
              Strings{"11.8: ? / source"});
    }
    CHECK(pin_rows(pin_table({}, {"nccl=2.10.3dev+cuda11.0"})) == Strings{"11.0: ? / source"});
    CHECK(pin_rows(pin_table({}, {"nccl=dev_v2.10.3-1"}, "9.2")) == Strings{"9.2: 2.4.8 / source"});
    const PinTable everywhere = pin_table({}, {"nccl=2.19.3", "source"});
    CHECK(contains(pin_rows(everywhere), "10.2: 2.15.5 / unsupported"));
    CHECK(contains(pin_rows(everywhere), "12.1: ? / source"));
    CHECK(everywhere.findings.empty());
}

TEST_CASE("pins knows the copy in a PyTorch wheel") {
    const PinTable table = pin_table({}, {"nccl=2.18.1", "wheel"});
    CHECK(pin_rows(table) == Strings{"12.1: ? / 2.18.1"});
    CHECK(table.pins[0].reason == "bundled with pytorch 2.1.2");
    CHECK(pin_rows(pin_table({}, {"nccl", "wheel"}, "11.8")) == Strings{"11.8: ? / 2.21.5"});
}

TEST_CASE("pins refuses a request that makes no sense") {
    CHECK_THROWS_AS(pin_table({}, {"nccl>="}), Error);
    CHECK_THROWS_AS(pin_table({}, {"nccl="}), Error);
    CHECK_THROWS_AS(pin_table({}, {"nccl"}, "118"), Error);
    CHECK_THROWS_AS(pin_table({}, {"cudnn", "source"}), Error);
    CHECK_THROWS_AS(pin_table({}, {"libnccl2=2.16.5-1+cuda11.8"}, "12.1"), Error);
}

TEST_CASE("the table as a rules file sets the last supported versions") {
    const Scratch channel(two_cuda_channel());
    const Outcome written =
        run_varsolve({"pins", "cudnn", "--channel", channel.path(), "--format", "rules"});
    const RuleSet rules({SourceFile::make("cudnn.yaml", written.out)});
    const auto limit = [&](const char* cuda) {
        return rules.last_supported("cudnn", kCondaProvider, *Version::parse(cuda))
            .value()
            .version.str();
    };
    CHECK(limit("10.2") == "7.6.5");
    CHECK(limit("11.0") == "8.1.0");
    CHECK(limit("10.1") == "8.0.5");
    // The channel says nothing of 10.1, so that limit must not pass for its word.
    CHECK(rules.last_supported("cudnn", kCondaProvider, *Version::parse("10.1")).value().rule ==
          "cudnn-past-vendor-limit");
}

TEST_CASE("pins agrees with micromamba on slices of conda-forge" * needs_shared()) {
    const fs::path folder = shared("channels");
    // The slice, its CUDA versions, its glibc versions, and the newest nccl, cudnn and cutensor.
    const char* const rows[] = {"2021-02 9.2 2.12,2.17, 2.8.4.1 7.6.5.32 none",
                                "2021-02 10.0 2.12,2.17, 2.9.6.1 7.6.5.32 none",
                                "2021-02 10.1,10.2 2.12 2.9.6.1 7.6.5.32 none",
                                "2021-02 10.1 2.17, 2.9.6.1 8.0.5.39 1.2.2.5",
                                "2021-02 10.2,11.0,11.1,11.2 2.17, 2.9.6.1 8.1.0.77 1.2.2.5",
                                "2021-02 11.0,11.1,11.2 2.12 none none none",
                                "recent 10.2 2.28 2.14.3.1",
                                "recent 11.2,11.8 2.17 2.27.3.1 9.2.1.18",
                                "recent 11.2,11.8 2.28 2.27.3.1 9.10.1.4",
                                "recent 12.0 2.17 2.26.5.1 8.9.7.29",
                                "recent 12.9 2.17 2.26.5.1 none",
                                "recent 12.0,12.9 2.28 2.32.3.1 9.10.2.21",
                                "recent 13.0 2.17 none none",
                                "recent 13.0 2.28 2.29.3.1 9.20.0.48"};
    const Strings packages{"nccl", "cudnn", "cutensor"};
    std::map<std::string_view, Channels> slices;
    for (const char* name : {"2021-02", "recent"}) {
        slices.try_emplace(name, Strings{folder / fmt::format("conda-forge-{}", name)},
                           ChannelOptions{});
    }
    for (const std::string_view row : rows) {
        const auto words = split_words(row);
        PinsQuery query;
        for (const auto cuda : split(words[1], ',')) query.cudas.push_back(*Version::parse(cuda));
        for (const auto glibc : split(words[2], ',')) {
            for (std::size_t column = 3; column < words.size(); ++column) {
                query.request = packages[column - 3];
                query.glibc = Version::parse(glibc);
                const PinTable table = find_pins(query, slices.at(words[0]), RuleSet());
                CAPTURE(std::string(row));
                REQUIRE(table.pins.size() == query.cudas.size());
                for (const Pin& pin : table.pins) {
                    CHECK(pin.last_available.value_or("none") == std::string(words[column]));
                }
            }
        }
    }
    CHECK(pin_rows(pin_table({folder / "conda-forge-2021-02"}, {"nccl"}, "10.1", "2021-02-27")) ==
          Strings{"10.1: 2.8.3 / 2.8.4.1"});
}

TEST_CASE("the pins command answers from NVIDIA's apt versions" * needs_shared()) {
    const fs::path apt = shared("channels/apt/Packages");
    const Outcome exact =
        run_varsolve({"pins", "libnccl2", "--cuda", "11.8", "--channel", apt, "--format=json"});
    CHECK(has_text(exact.out, R"("last_supported": "2.16.5")"));
    CHECK(has_text(exact.out, R"("last_available": "2.16.5-1+cuda11.8")"));
    const Outcome source =
        run_varsolve({"pins", "libnccl2=2.19.3", "--cuda", "12.1", "--channel", apt});
    CHECK(source.exit == 0);
    CHECK(has_text(source.out, "no binary of 2.19.3 for CUDA 12.1: it must be built from source"));
}

}  // namespace varsolve::testing
