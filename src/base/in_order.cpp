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
namespace {

class OrderedRun {
public:
    OrderedRun(std::size_t count, std::size_t window, const std::function<Step(std::size_t)>& work)
        : count_(count), window_(window), work_(work) {}

    void take_part() {
        try {
            for (std::size_t index = claim(); index < count_; index = claim()) {
                hand_in(index, work_(index));
            }
        } catch (...) {
            const std::lock_guard lock(mutex_);
            if (!failure_) failure_ = std::current_exception();
            advanced_.notify_all();
        }
    }

    void rethrow_failure() const {
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    /// The next index to work on; `count_` or more when there is none.
    std::size_t claim() {
        std::unique_lock lock(mutex_);
        advanced_.wait(lock, [&] { return failure_ || claimed_ < finished_ + window_; });
        return failure_ ? count_ : claimed_++;
    }

    void hand_in(std::size_t index, Step step) {
        const std::lock_guard lock(mutex_);
        waiting_[index] = std::move(step);
        while (const auto next = waiting_.extract(finished_)) {
            next.mapped()();
            ++finished_;
            advanced_.notify_all();
        }
    }

    const std::size_t count_;
    const std::size_t window_;
    const std::function<Step(std::size_t)>& work_;
    std::mutex mutex_;
    std::condition_variable advanced_;
    std::size_t claimed_ = 0;
    std::size_t finished_ = 0;
    std::map<std::size_t, Step> waiting_;
    std::exception_ptr failure_;
};

}  // namespace

void run_in_order(std::size_t count, std::size_t threads,
                  const std::function<Step(std::size_t)>& work) {
    threads = std::max<std::size_t>(std::min(threads, count), 1);
    OrderedRun run(count, threads * kStepsAhead, work);
    std::vector<std::jthread> others;
    try {
        while (others.size() + 1 < threads) others.emplace_back([&] { run.take_part(); });
    } catch (const std::system_error&) {
        // The system allows no more threads. Those that started can do all the work.
    }
    run.take_part();
    others.clear();
    run.rethrow_failure();
}

}  // namespace varsolve
