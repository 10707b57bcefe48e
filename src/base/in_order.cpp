#include "base/in_order.hpp"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace varsolve {

void run_in_order(std::size_t count, std::size_t threads,
                  const std::function<Step(std::size_t)>& work) {
    threads = std::max<std::size_t>(std::min(threads, count), 1);
    std::mutex mutex;
    std::condition_variable advanced;
    std::size_t claimed = 0;
    std::size_t finished = 0;
    std::map<std::size_t, Step> waiting;
    std::exception_ptr failure;

    // The next index to work on; `count` or more when there is none.
    const auto claim = [&] {
        std::unique_lock lock(mutex);
        advanced.wait(lock, [&] { return failure || claimed < finished + threads * kStepsAhead; });
        return failure ? count : claimed++;
    };
    const auto hand_in = [&](std::size_t index, Step step) {
        const std::lock_guard lock(mutex);
        waiting[index] = std::move(step);
        while (const auto next = waiting.extract(finished)) {
            next.mapped()();
            ++finished;
            advanced.notify_all();
        }
    };
    const auto take_part = [&] {
        try {
            for (std::size_t index = claim(); index < count; index = claim())
                hand_in(index, work(index));
        } catch (...) {
            const std::lock_guard lock(mutex);
            if (!failure) failure = std::current_exception();
            advanced.notify_all();
        }
    };

    std::vector<std::jthread> others;
    try {
        while (others.size() + 1 < threads) others.emplace_back(take_part);
    } catch (const std::system_error&) {
        // The system allows no more threads. Those that started can do all the work.
    }
    take_part();
    others.clear();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace varsolve
