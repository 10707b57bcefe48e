#include <doctest/doctest.h>

#include <random>

#include "base/text.hpp"
#include "spec/version.hpp"

namespace varsolve::testing {
namespace {

int order_of(std::string_view left, std::string_view right) {
    const auto order = Version::parse(left).value() <=> Version::parse(right).value();
    return static_cast<int>(std::is_gt(order)) - static_cast<int>(std::is_lt(order));
}

/// Few pieces, so that two draws often share a start or are equal.
std::string random_release(std::mt19937& random) {
    static const Strings pieces{"0", "1", "1", "2", "10", "01", "1a", "1rc1", "0dev", "post", "b"};
    Strings parts(1 + random() % 3);
    for (std::string& part : parts) part = pieces[random() % pieces.size()];
    return join(parts, ".");
}

TEST_CASE("versions climb conda's ladder") {
    // The versions of one rung are equal.
    const Strings ladder{"None",
                         "0.0.1",
                         "0.9 0.9.0 0.09",
                         "0.10",
                         "2.1dev3",
                         "2.1_",
                         "2.1a2",
                         "2.1b1",
                         "2.1rc1 2.1RC1",
                         "2.1.dev1 2.1.0dev1",
                         "2.1.a1",
                         "2.1+cuda",
                         "2.1 2_1 2.1.0 0!2.1",
                         "2.1+1",
                         "2.1.post1",
                         "2.1.1",
                         "2.1post1",
                         "2.8.4.1",
                         "20240101",
                         "99999999999999999999",
                         "1!0.1"};
    for (std::size_t low = 0; low < ladder.size(); ++low) {
        for (std::size_t high = low; high < ladder.size(); ++high) {
            for (const std::string_view left : split_words(ladder[low])) {
                for (const std::string_view right : split_words(ladder[high])) {
                    INFO(std::string(left), " and ", std::string(right));
                    CHECK(order_of(left, right) == (low == high ? 0 : -1));
                }
            }
        }
    }
    for (const char* text : {"", "1..2", "1.", "1!2!3", "a!1", "1+2+3", "1 2", ">=1"})
        CHECK_MESSAGE(!Version::parse(text), std::string(text));
}

TEST_CASE("the version order is total") {
    std::mt19937 random(1);
    for (int round = 0; round < 2000; ++round) {
        Strings three(3);
        for (std::string& text : three) {
            text = random() % 8 == 0 ? "1!" : "";
            text += random_release(random);
            if (random() % 4 == 0) text += "+" + random_release(random);
        }
        INFO(join(three, " "));
        const int first = order_of(three[0], three[1]);
        const int second = order_of(three[1], three[2]);
        CHECK(order_of(three[1], three[0]) == -first);
        if (first * second >= 0)
            CHECK(order_of(three[0], three[2]) == (first != 0 ? first : second));
    }
}

TEST_CASE("a suffix moves any version the same way") {
    std::mt19937 random(2);
    for (int round = 0; round < 500; ++round) {
        const std::string text = random_release(random);
        INFO(text);
        CHECK(order_of(text + ".0", text) == 0);
        CHECK(order_of(to_upper(text), text) == 0);
        CHECK(order_of(text + ".dev1", text + ".a1") == -1);
        CHECK(order_of(text + ".rc1", text) == -1);
        CHECK(order_of(text + ".post1", text) == 1);
        CHECK(order_of(text + ".1", text + ".post1") == 1);
        CHECK(order_of("1!" + text, random_release(random)) == 1);
    }
}

TEST_CASE("dotted numbers are ordered as lists of numbers") {
    std::mt19937 random(3);
    const auto draw = [&](std::vector<unsigned>& numbers) {
        Strings parts(1 + random() % numbers.size());
        for (std::size_t i = 0; i < parts.size(); ++i)
            parts[i] = std::to_string(numbers[i] = random() % 4 * 5);
        return join(parts, ".");
    };
    for (int round = 0; round < 1000; ++round) {
        std::vector<unsigned> left(4);
        std::vector<unsigned> right(4);
        const Strings texts{draw(left), draw(right)};
        INFO(join(texts, " "));
        CHECK(order_of(texts[0], texts[1]) ==
              static_cast<int>(left > right) - static_cast<int>(left < right));
    }
}

}  // namespace
}  // namespace varsolve::testing
