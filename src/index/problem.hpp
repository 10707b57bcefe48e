#pragma once

#include <map>

#include "index/package_index.hpp"

namespace varsolve {

/// Can these packages be installed together on this machine?
struct Problem {
    /// Which dependencies count as met although no build matches them.
    enum class Gaps {
        None,
        /// Those on a name that the channels lack: another channel may have it.
        Names,
        /// Those on a version that they lack too: the index is known to be partial.
        Versions,
    };

    /// MatchSpecs.
    Strings specs;
    /// Packages that need not be installed, but may be only at a version with this prefix.
    std::map<std::string, Version> held;
    /// Virtual packages; none for one that is absent. One that is not listed meets every spec.
    std::map<std::string, std::optional<Version>> system;
    Gaps gaps = Gaps::None;

    /// Equal for equal problems.
    std::string key() const;
    /// Whether the machine meets a dependency on a virtual package, or a constraint on one.
    bool system_meets(const MatchSpec& spec, bool as_constraint) const;
};

bool is_installable(PackageIndex& index, const Problem& problem);

/// Why a problem has no solution.
struct Conflict {
    /// What is left of the problem when nothing more can go without making it solvable.
    Problem core;
    /// A few sentences, each on what one of the core's specs needs.
    Strings reasons;
};

/// For a problem that is not installable. Earlier specs are the first to be left out of the core.
Conflict explain_conflict(PackageIndex& index, const Problem& problem);

}  // namespace varsolve
