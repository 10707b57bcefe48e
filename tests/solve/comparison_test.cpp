#include "solve/comparison.hpp"

#include <doctest/doctest.h>

#include <ostream>

namespace varsolve {
namespace {

Truth truth_of_test(std::string_view value, std::string_view test) {
    const Comparison comparison = *take_comparison(test);
    return compare_to_bound(*Version::parse(value), comparison, *Version::parse(test));
}

bool is_above(std::string_view pin, std::string_view bound) {
    return admits_only(pin, Comparison::Greater, *Version::parse(bound));
}

}  // namespace

TEST_CASE("a version is compared at the bound's precision") {
    CHECK(truth_of_test("2.8.3.1", "<=2.8.3") == Truth::Yes);
    CHECK(truth_of_test("2.8.4", "<=2.8.3") == Truth::No);
    CHECK(truth_of_test("11.8", "==11") == Truth::Yes);
    CHECK(truth_of_test("12.10", "==12.1") == Truth::No);
    CHECK(truth_of_test("2.9", "<2.17") == Truth::Yes);
}

TEST_CASE("a version that spans the bound leaves the comparison open") {
    CHECK(truth_of_test("12", ">=12.4") == Truth::Unknown);
    CHECK(truth_of_test("12", "<=12.0") == Truth::Unknown);
    CHECK(truth_of_test("12", ">=12.0") == Truth::Yes);
}

TEST_CASE("a pin is past a limit only if it admits nothing below it") {
    for (const char* pin : {"2.8.4.1", "2.9", "2.9.*", ">=2.9,<3", "==2.9", "~=2.9.1", "2.9 h1_0",
                            "2.9|2.10", "2.10.3dev+cuda11.0"}) {
        CHECK_MESSAGE(is_above(pin, "2.8.3"), pin);
    }
    for (const char* pin : {"2", "2.8", "2.8.3.1", ">=2.8", "<3", "!=2.9", "2.9|2.8.3", "*", "",
                            "None", "undefined", "dev", "dev_v2.10.3-1", "tp2"}) {
        CHECK_MESSAGE(!is_above(pin, "2.8.3"), pin);
    }
}

}  // namespace varsolve
