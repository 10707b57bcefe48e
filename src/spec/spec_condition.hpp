#pragma once

#include "spec/match_spec.hpp"

namespace varsolve {

/// The `when` of a spec: specs joined by `and` and `or`, with parentheses.
struct SpecCondition {
    /// Set if it is one spec, which holds when a build that matches is installed.
    std::optional<MatchSpec> spec;
    bool needs_all = false;
    std::vector<SpecCondition> parts;

    static std::optional<SpecCondition> read(std::string_view text, int depth = 0);
};

}  // namespace varsolve
