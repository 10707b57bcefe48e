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
    /// MatchSpecs that hold only for a package that is installed.
    Strings constraints;
    /// Packages that hide the channels' of their names, as a job's own outputs do.
    std::vector<std::shared_ptr<const Package>> own;

    /// Equal for equal problems.
    std::string key() const;
    /// Whether the machine meets a dependency on a virtual package, or a constraint on one.
    bool system_meets(const MatchSpec& spec, bool as_constraint) const;
};

/// The specs and packages that one problem sees. It serves one thread.
class ProblemIndex {
public:
    ProblemIndex(PackageIndex& index, const Problem& problem) : index_(index), problem_(problem) {}

    /// Null for a spec that cannot be read. The text must outlive this.
    const MatchSpec* spec(std::string_view text);
    /// `known` is one that `spec` gave.
    const Dependency& dependency(const MatchSpec& known);

private:
    PackageIndex& index_;
    const Problem& problem_;
    std::unordered_map<std::string_view, const MatchSpec*> specs_;
    std::unordered_map<const MatchSpec*, Dependency> own_;
};

/// The answer to a problem.
struct Installation {
    bool is_possible = false;
    /// What conda's solvers would choose, in order of name: the highest versions that fit, with no
    /// build that has track_features where another will do.
    Records records;
    /// A spec of one of them that cannot be read, and so was not checked; empty if there is none.
    std::string unreadable;
    /// The sorted names of the packages that were looked at. No other can change the answer.
    Strings considered;

    /// Null if it is not installed.
    const Record* find(std::string_view name) const;
};

Installation install(PackageIndex& index, const Problem& problem);

inline bool is_installable(PackageIndex& index, const Problem& problem) {
    return install(index, problem).is_possible;
}

/// Why a problem has no solution.
struct Conflict {
    /// What is left of the problem when nothing more can go without making it solvable.
    Problem core;
    /// A few sentences, each on what one of the core's specs needs.
    Strings reasons;
    /// The packages that have no build which fits the rest of the core.
    Strings lacking;
};

/// For a problem that is not installable. Earlier specs are the first to be left out of the core.
Conflict explain_conflict(PackageIndex& index, const Problem& problem);

/// What there is of a package, which has builds, in place of a spec that none of them matches.
std::string nearest_versions(const MatchSpec& spec, const Package& package);

}  // namespace varsolve
