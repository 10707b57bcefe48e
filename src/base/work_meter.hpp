#pragma once

#include <cstddef>

#include "base/span.hpp"

namespace varsolve {

/// Counts the work of one render on this thread, so that input which is within every other limit
/// cannot multiply them: a costly template, say, by many variants and platforms. The count is the
/// same whatever is cached. Outside a meter's life nothing is refused.
class WorkMeter {
public:
    WorkMeter();
    WorkMeter(const WorkMeter&) = delete;
    ~WorkMeter();

    static constexpr std::size_t kBytesPerStep = 4;
    static constexpr std::size_t kStepsPerLine = 4;

    /// False once the render is past limits::kRenderSteps.
    [[nodiscard]] static bool add(std::size_t steps);
    /// Throws Error, at `where`, once the render is past the limit.
    static void spend(std::size_t steps, Span where);
    /// The steps of all the renders on this thread so far.
    static std::size_t total();
};

}  // namespace varsolve
