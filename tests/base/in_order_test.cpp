#include "base/in_order.hpp"

#include <doctest/doctest.h>

#include <atomic>
#include <numeric>
#include <stdexcept>
#include <thread>
#include <vector>

namespace varsolve::testing {
namespace {

TEST_CASE("steps run in order, and only so many wait behind a slow one") {
    constexpr std::size_t kCount = 1000;
    constexpr std::size_t kWindow = 2 * kStepsAhead;
    std::atomic<std::size_t> started = 0;
    std::size_t started_before_first_step = 0;
    std::vector<std::size_t> order;
    run_in_order(kCount, 2, [&](std::size_t index) -> Step {
        ++started;
        while (index == 0 && started < kWindow) std::this_thread::yield();
        return [&, index] {
            if (index == 0) started_before_first_step = started;
            order.push_back(index);
        };
    });
    std::vector<std::size_t> expected(kCount);
    std::iota(expected.begin(), expected.end(), 0);
    CHECK(order == expected);
    CHECK(started_before_first_step == kWindow);
}

TEST_CASE("an exception ends an ordered run, and no later step runs") {
    std::size_t steps = 0;
    const auto work = [&](std::size_t index) -> Step {
        if (index == 10) throw std::runtime_error("ten");
        return [&] { ++steps; };
    };
    CHECK_THROWS_WITH(run_in_order(1000, 3, work), "ten");
    CHECK(steps == 10);
}

}  // namespace
}  // namespace varsolve::testing
