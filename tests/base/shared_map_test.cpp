#include "base/shared_map.hpp"

#include <doctest/doctest.h>

#include <map>
#include <random>
#include <vector>

namespace varsolve::testing {
namespace {

TEST_CASE("each copy of a shared map keeps its entries, in order, whatever the others get") {
    using Entries = std::vector<std::pair<std::string, int>>;
    std::mt19937 random(1);
    std::vector<std::pair<SharedMap<int>, std::map<std::string, int>>> copies(1);
    for (int step = 0; step < 2000; ++step) {
        if (step % 50 == 0) copies.push_back(copies[random() % copies.size()]);
        auto& [shared, plain] = step % 3 == 0 ? copies[random() % copies.size()] : copies.back();
        const std::string key = std::to_string(random() % 300);
        shared.set(key, step);
        plain[key] = step;
    }
    for (const auto& [shared, plain] : copies) {
        Entries found;
        shared.visit([&](const std::string& key, int value) { found.emplace_back(key, value); });
        CHECK(found == Entries(plain.begin(), plain.end()));
        for (const auto& [key, value] : plain) CHECK(*shared.find(key) == value);
        CHECK_FALSE(shared.contains("absent"));
    }
}

}  // namespace
}  // namespace varsolve::testing
