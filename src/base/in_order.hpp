#pragma once

#include <cstddef>
#include <functional>

namespace varsolve {

/// What is left of a piece of work once its costly part is done.
using Step = std::function<void()>;

/// How many steps each thread may have waiting for a slow one before them.
inline constexpr std::size_t kStepsAhead = 64;

/// Calls `work` for each index below `count`, on up to `threads` threads, and runs the steps that
/// it returns one at a time in order of index. The first exception ends the run, and is rethrown.
void run_in_order(std::size_t count, std::size_t threads,
                  const std::function<Step(std::size_t)>& work);

}  // namespace varsolve
