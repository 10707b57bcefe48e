#include <doctest/doctest.h>

#include <random>

#include "index/channels.hpp"
#include "support/channel.hpp"

namespace varsolve::testing {
namespace {

struct SmallChannel {
    explicit SmallChannel(const std::vector<TestRecord>& records)
        : folder(Files{{"linux-64/repodata.json", repodata_text(records)}}) {}

    Scratch folder;
    Channels channels{{folder.path()}, {}};
    Feasibility& conda = channels.conda({"linux", "64"});
};

/// Tries every choice of at most one record for each name.
bool installs_by_search(const std::vector<TestRecord>& records, const Strings& specs,
                        std::map<std::string, const TestRecord*> chosen = {}, char name = 'a') {
    if (name <= 'd') {
        for (const TestRecord& record : records) {
            if (record.name[0] != name) continue;
            chosen[record.name] = &record;
            if (installs_by_search(records, specs, chosen, static_cast<char>(name + 1)))
                return true;
        }
        chosen.erase({name});
        return installs_by_search(records, specs, chosen, static_cast<char>(name + 1));
    }
    const auto all_met = [&](const Strings& texts, bool when_absent) {
        return std::ranges::all_of(texts, [&](const std::string& text) {
            const auto found = chosen.find(text.substr(0, 1));
            if (found == chosen.end()) return when_absent;
            return text[2] == '<' ? found->second->version[0] < text[3]
                                  : found->second->version[0] > text[3];
        });
    };
    return all_met(specs, false) && std::ranges::all_of(chosen, [&](const auto& entry) {
               return all_met(entry.second->depends, false) &&
                      all_met(entry.second->constrains, true);
           });
}

}  // namespace

TEST_CASE("libsolv agrees with an exhaustive search on seeded channels") {
    std::mt19937 dice(5);
    const auto some_specs = [&](unsigned most) {
        Strings specs(dice() % (most + 1));
        for (std::string& spec : specs) {
            spec = {"abcd"[dice() % 4], ' ', "<>"[dice() % 2], "1234"[dice() % 4]};
        }
        return specs;
    };
    int installable = 0;
    for (int round = 0; round < 40; ++round) {
        std::vector<TestRecord> records;
        for (int i = 0; i < 14; ++i) {
            records.push_back(
                {{"abcd"[i % 4]}, {"12345"[dice() % 5]}, some_specs(2), some_specs(1)});
        }
        SmallChannel channel(records);
        for (int query = 0; query < 5; ++query) {
            const Strings specs = some_specs(3);
            const bool expected = installs_by_search(records, specs);
            CAPTURE(round);
            CHECK(is_installable(channel.conda.index(), {specs}) == expected);
            installable += expected ? 1 : 0;
        }
    }
    CHECK(installable > 40);
    CHECK(installable < 160);
}

TEST_CASE("a constraint on a virtual package holds only if the machine has that package") {
    SmallChannel channel({{"toolkit", "11", {}, {"__cuda >=11"}}, {"torch", "2", {"__cuda"}}});
    const auto installs = [&](const char* name, const char* driver) {
        return is_installable(channel.conda.index(),
                              {.specs = {name}, .system = {{"__cuda", Version::parse(driver)}}});
    };
    CHECK(installs("toolkit", "11.2"));
    CHECK_FALSE(installs("toolkit", "10.2"));
    CHECK(installs("toolkit", ""));
    CHECK_FALSE(installs("torch", ""));
}

TEST_CASE("an obstacle names only what it takes") {
    SmallChannel channel({{"zlib", "1.2"},
                          {"zlib", "1.3"},
                          {"png", "1", {"zlib 1.2.*"}},
                          {"tiff", "4", {"zlib 1.3.*"}},
                          {"webp", "1", {"zlib 1.1.*"}},
                          {"gif", "5", {"elsewhere"}},
                          {"blas", "3", {"kernel"}},
                          {"kernel", "1", {"__glibc >=2.28"}}});
    const Target old{.glibc = Version::parse("2.17")};
    const Obstacle& clash = *channel.conda.obstacle({"gif", "png", "tiff"}, old);
    CHECK(clash.message == "png and tiff cannot be installed together");
    CHECK(clash.reasons == Strings{"png needs zlib 1.2.*, but tiff needs zlib 1.3.*"});
    CHECK_FALSE(clash.is_gap);

    const Obstacle& glibc = *channel.conda.obstacle({"png", "blas"}, old);
    CHECK(glibc.message == "blas cannot be installed with glibc 2.17");
    CHECK(glibc.reasons ==
          Strings{"blas needs kernel, and every build of kernel needs __glibc >=2.28"});

    CHECK(channel.conda.obstacle({"zlib 2.*"}, old)->message ==
          "the channels have no build of zlib 2.*");
    const auto reason = [&](const Strings& specs) {
        return channel.conda.obstacle(specs, old)->reasons.at(0);
    };
    CHECK(reason({"zlib 2.*"}) == "the nearest that they have is zlib 1.3");
    CHECK(reason({"zlib 1.2.5.*"}) == "the nearest that they have are zlib 1.2 and 1.3");
    CHECK(reason({"zlib <1"}) == "the nearest that they have is zlib 1.2");
    CHECK(reason({"zlib 1.2 cuda*"}) == "they have zlib 1.2 only in other builds, such as b0");
    CHECK(reason({"zlib 1.2.*", "zlib * b1"}) == "no build of zlib matches both");
    CHECK(channel.conda.obstacle({"webp"}, old)->is_gap);
    CHECK(channel.conda.obstacle({"gif", "absent 1.*"}, old) == nullptr);
}

TEST_CASE("each distinct problem is solved once") {
    SmallChannel channel({{"png", "1"}, {"tiff", "4"}});
    CHECK(channel.conda.installs({"png", "tiff"}, {}));
    CHECK(channel.conda.installs({"tiff", "png"}, {}));
    CHECK(channel.conda.solved() == 1);
    CHECK(channel.conda.installs({"tiff", "png"}, {.glibc = Version::parse("2.17")}));
    CHECK(channel.conda.solved() == 2);
}

TEST_CASE("a higher build number drops a CUDA only if it is a later build") {
    const auto dropped = [](const Strings& working_needs, std::int64_t working_time) {
        SmallChannel channel({{"cuda-version", "11.8"},
                              {"cuda-version", "12.6"},
                              {"torch", "2.5", working_needs, {}, 1, working_time},
                              {"torch", "2.5", {"cuda-version 12.*"}, {}, 201, 1700000000}});
        return channel.conda.dropped_cuda(*MatchSpec::parse("torch"), {Version::parse("11.8")});
    };
    CHECK(dropped({"cuda-version 11.*"}, 1600000000).value().newest_build == 201);
    CHECK_FALSE(dropped({"cuda-version 11.*"}, 1700000100));
    CHECK_FALSE(dropped({"cuda-version 11.*"}, 1699990000));
    CHECK_FALSE(dropped({}, 1600000000));
}

}  // namespace varsolve::testing
