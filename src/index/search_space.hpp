#pragma once

#include <deque>

#include "index/problem.hpp"
#include "spec/spec_condition.hpp"

// The builds that a spec could reach are most of a channel, and nearly all are too old to be
// chosen. So the solver is given only the best few for each spec, and a stand-in for the rest that
// needs nothing. If there is no solution even so, there is none. If the solution takes a stand-in,
// more builds are added and the solver runs again.
namespace varsolve {

struct Need;

/// A build that the solver is given.
struct Contender {
    const Record* record = nullptr;
    std::vector<Need*> needs;
    /// Its `constrains`.
    std::vector<const MatchSpec*> limits;
    /// One of its specs that cannot be read; empty if there is none.
    std::string_view unreadable;
};

/// A distinct spec, however many builds state it.
struct Need {
    const MatchSpec& spec;
    /// Null for a virtual package.
    const Dependency* dependency = nullptr;
    /// Whether it is met without any build: by the machine, or as a tolerated gap.
    bool is_free = false;
    /// Whether it is not ruled out by the request and the machine alone.
    bool is_possible = false;
    std::optional<SpecCondition> condition;
    /// Its matches in order of preference, once it is part of the problem. Those from `next` on
    /// have not been looked at.
    Records order;
    std::size_t next = 0;
    std::size_t taken = 0;
    bool is_started = false;
    /// What its `extras` add to each of its builds.
    std::unordered_map<const Record*, std::vector<Need*>> extras;

    bool has_more() const { return next < order.size(); }
};

/// The part of the channels that the solver is given.
class SearchSpace {
public:
    struct Pool {
        std::vector<Contender*> builds;
        std::vector<Need*> needs;
        /// How many builds each of its needs is to have.
        std::size_t depth = 1;
    };

    SearchSpace(PackageIndex& index, const Problem& given);

    const Problem& problem;
    /// The request, as a build with no record.
    Contender request;
    /// Those that are part of the problem, in order of discovery.
    std::vector<Need*> needs;
    /// By name.
    std::map<std::string_view, Pool> pools;

    /// Null if the solver is not given it.
    const Contender* contender(const Record* record) const;
    /// Adds builds for each need of these needs' packages.
    void widen(const std::vector<const Need*>& unmet);
    /// Of every package that was looked at, sorted.
    Strings names() const;

private:
    Need& need_of(const MatchSpec& spec);
    /// Adds the specs that can be read to `list`, and makes them part of the problem.
    void require(Texts specs, std::vector<Need*>& list, std::string_view& unreadable);
    void limit(Texts specs, Contender& build);
    void take_builds();
    void take(Need& need, const Record& record);
    bool is_tolerated_gap(const Dependency& dependency) const;
    bool suits_request(const Record& record) const;
    bool is_viable(const Record& record);

    ProblemIndex index_;
    /// What the request says of each name, and whether it asks for the package.
    std::unordered_map<std::string_view, std::pair<std::vector<const MatchSpec*>, bool>> asked_;
    std::unordered_map<const MatchSpec*, Need> known_;
    std::unordered_map<const Record*, Contender> contenders_;
    std::size_t rounds_ = 0;
    std::size_t least_depth_ = 1;
};

/// The solver's choice within a search space.
struct Choice {
    std::vector<const Contender*> builds;
    /// The needs for which it took the stand-in.
    std::vector<const Need*> unmet;
};

/// Nothing if the problem has no solution.
std::optional<Choice> choose_builds(const SearchSpace& space);

}  // namespace varsolve
