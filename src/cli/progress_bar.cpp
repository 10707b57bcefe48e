#include "cli/progress_bar.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "base/disk.hpp"
#include "cli/output.hpp"

namespace varsolve {

ProgressBar::ProgressBar(std::size_t total)
    : total_(total),
      enabled_(::isatty(STDERR_FILENO) == 1 && environment_variable("TERM") != "dumb") {}

void ProgressBar::advance() {
    constexpr std::size_t kWidth = 30;
    constexpr std::chrono::milliseconds kPause(100);
    ++done_;
    const auto now = Clock::now();
    if (!enabled_ || (shown_ && now - drawn_ < kPause)) return;
    const std::chrono::duration<double> left = (now - started_) / done_ * (total_ - done_);
    write_remark(fmt::format("\r[{:<{}}] {}/{}, {:.0f} s left\x1b[K",
                             std::string(kWidth * done_ / total_, '#'), kWidth, done_, total_,
                             left.count()));
    shown_ = true;
    drawn_ = now;
}

void ProgressBar::clear() {
    if (shown_) write_remark("\r\x1b[K");
    shown_ = false;
}

}  // namespace varsolve
