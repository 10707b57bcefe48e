#pragma once

#include "index/problem.hpp"
#include "smithy/matrix.hpp"
#include "solve/rule_set.hpp"

namespace varsolve {

/// The virtual packages that a job's solves see for one platform.
struct Machine {
    Machine(const Job& job, const Platform& platform, const Environment& environment,
            const RuleSet& rules);

    /// Such as "the job's machine has __glibc 2.17, from its docker_image".
    std::string describe(const std::string& name) const;

    decltype(Problem::system) packages;
    /// For those that have a version: where it is from, in words and as the value that says so.
    std::map<std::string, std::pair<std::string, Span>> origins;
};

}  // namespace varsolve
