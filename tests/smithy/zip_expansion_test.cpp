#include <doctest/doctest.h>
#include <fmt/core.h>

#include <random>
#include <set>

#include "support/cases.hpp"

namespace varsolve::testing {
namespace {

/// Key -> values, for keys that vary together.
using ZippedColumns = std::map<std::string, Strings>;
using PlainVariant = std::map<std::string, std::string>;

std::vector<PlainVariant> naive_product(const std::vector<ZippedColumns>& axes) {
    std::vector<PlainVariant> variants(1);
    for (const ZippedColumns& axis : axes) {
        std::vector<PlainVariant> longer;
        for (std::size_t row = 0; row < axis.begin()->second.size(); ++row) {
            for (PlainVariant variant : variants) {
                for (const auto& [key, values] : axis) variant[key] = values[row];
                longer.push_back(std::move(variant));
            }
        }
        variants = std::move(longer);
    }
    return variants;
}

/// A variant's values of `keys`, on one line.
std::string values_on(const PlainVariant& variant, const Strings& keys) {
    std::string text;
    for (const std::string& key : keys) text += fmt::format("{}={} ", key, variant.at(key));
    return text;
}

TEST_CASE("the jobs hold the naive product of the zips on the used keys, each variant once") {
    for (unsigned seed = 0; seed < 150; ++seed) {
        std::mt19937 random(seed);
        std::vector<ZippedColumns> axes(1 + random() % 4);
        Strings used;
        std::string config;
        std::string zips;
        int keys = 0;
        for (ZippedColumns& axis : axes) {
            const auto rows = 1 + random() % 4;
            const auto columns = 1 + random() % 3;
            for (unsigned column = 0; column < columns; ++column) {
                const std::string key = fmt::format("key{}_{}", random() % 9, keys++);
                if (random() % 3 != 0) used.push_back(key);
                if (columns > 1) zips += fmt::format("{} - {}\n", column == 0 ? "-" : " ", key);
                config += key + ":\n";
                for (unsigned row = 0; row < rows; ++row)
                    config += "- " + axis[key].emplace_back(std::to_string(random() % 3)) + "\n";
            }
        }
        if (!zips.empty()) config += "zip_keys:\n" + zips;
        std::string recipe = "package: {name: a, version: 1}\nrequirements:\n  host:\n";
        for (const std::string& key : used) recipe += "  - " + key + "\n";
        INFO("seed ", seed, "\n", config, recipe);

        std::set<std::string> expected;
        for (const PlainVariant& variant : naive_product(axes))
            expected.insert(values_on(variant, used));

        Inputs inputs = inputs_from({{"meta.yaml", recipe}, {"conda_build_config.yaml", config}});
        inputs.platforms = {{"linux", "64"}};
        const Matrix matrix = render(inputs);
        Strings actual;
        for (const Job& job : matrix.jobs()) {
            std::vector<ZippedColumns> inside;
            for (const std::string& key : used) {
                ZippedColumns axis;
                for (const std::string& other : job.zipped_with(key))
                    axis[other] = texts(job.values.at(other));
                add_once(inside, axis);
            }
            for (const PlainVariant& variant : naive_product(inside))
                actual.push_back(values_on(variant, used));
        }
        std::ranges::sort(actual);
        CHECK(join(actual, "\n") == join({expected.begin(), expected.end()}, "\n"));
    }
}

}  // namespace
}  // namespace varsolve::testing
