#include "base/work_meter.hpp"

#include <limits>

#include "base/error.hpp"
#include "base/limits.hpp"

namespace varsolve {
namespace {

constexpr std::size_t kUnmetered = std::numeric_limits<std::size_t>::max();

thread_local std::size_t steps_taken = 0;
thread_local std::size_t last_allowed_step = kUnmetered;

}  // namespace

WorkMeter::WorkMeter() { last_allowed_step = steps_taken + limits::kRenderSteps; }

WorkMeter::~WorkMeter() { last_allowed_step = kUnmetered; }

bool WorkMeter::add(std::size_t steps) { return (steps_taken += steps) <= last_allowed_step; }

void WorkMeter::spend(std::size_t steps, Span where) {
    if (add(steps)) return;
    throw past_limit(where, fmt::format("{} passes the limit of {} steps for all variants together",
                                        where.str(), limits::kRenderSteps));
}

std::size_t WorkMeter::total() { return steps_taken; }

}  // namespace varsolve
