#pragma once

#include <cstddef>
#include <functional>
#include <optional>

namespace varsolve {

/// Searches a line of states, numbered from the newest, for the one that brought something.
class Bisection {
public:
    /// Whether a state has the thing; none if that cannot be told. It may be asked many times.
    using Test = std::function<std::optional<bool>(std::size_t)>;

    /// State 0 has the thing.
    Bisection(std::size_t states, Test test) : states_(states), test_(std::move(test)) {}

    /// A state that has it, while the one before lacks it. `hint` is tried first, as a state that
    /// may lack it. None if no state that was tried lacks it.
    std::optional<std::size_t> find(std::optional<std::size_t> hint = {}) const;
    /// The same among the states after `lacking`.
    std::size_t find_after(std::size_t lacking) const { return narrow(0, lacking); }
    /// A state that cannot be told counts as the nearest older one that can.
    std::optional<bool> has(std::size_t state) const;

private:
    std::size_t narrow(std::size_t having, std::size_t lacking) const;

    std::size_t states_;
    Test test_;
};

}  // namespace varsolve
