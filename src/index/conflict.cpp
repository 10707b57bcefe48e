#include <set>

#include "index/problem.hpp"

namespace varsolve {
namespace {

constexpr std::size_t kSpecsShown = 7;
constexpr std::size_t kReasonsShown = 4;

using Dependencies = std::vector<const Dependency*>;
using SpecsByName = std::map<std::string, Dependencies>;

/// Takes out each part of `parts`, a member of `core`, that the conflict does not need. Few are
/// needed, so they go in runs that shrink only where one is.
template <class Parts>
void drop_innocent(PackageIndex& index, Problem& core, Parts& parts) {
    std::ptrdiff_t run = std::ssize(parts);
    for (std::ptrdiff_t next = 0; next < std::ssize(parts);) {
        run = std::min(run, std::ssize(parts) - next);
        const Parts before = parts;
        parts.erase(std::next(parts.begin(), next), std::next(parts.begin(), next + run));
        if (!is_installable(index, core)) continue;
        parts = before;
        if (run == 1) ++next;
        run = run == 1 ? std::ssize(parts) : run / 2;
    }
}

/// "cudatoolkit 10.2.* or 11.*", for specs of one name.
std::string alternatives(const Dependencies& specs) {
    Strings shown;
    for (const Dependency* spec : specs) {
        const std::string& text = spec->spec.str();
        std::string_view rest = trim(std::string_view(text).substr(spec->spec.name().size()));
        // "10.2|10.2.*" says no more than its second half.
        const auto halves = split(rest, '|');
        if (halves.size() == 2 && halves[1] == std::string(halves[0]) + ".*") rest = halves[1];
        if (!rest.empty()) add_once(shown, rest);
    }
    // The specs of the newest builds come first.
    const bool is_cut = shown.size() > kSpecsShown;
    if (is_cut) shown.resize(kSpecsShown);
    std::ranges::sort(shown);
    if (is_cut) shown.emplace_back("others");
    return std::string(trim(specs.front()->spec.name() + " " + join(shown, " or ")));
}

bool overlap(const Records& left, const Records& right) {
    return std::ranges::any_of(
        left, [&](const Record* record) { return std::ranges::binary_search(right, record); });
}

/// Words the conflict from the dependencies themselves: libsolv's list of the rules involved runs
/// to thousands.
class ConflictWording {
public:
    ConflictWording(PackageIndex& index, Conflict& conflict)
        : index_(index, conflict.core), core_(conflict.core), conflict_(conflict) {
        for (const std::string& text : core_.specs) {
            if (const Dependency* root = read(text)) roots_.push_back(root);
        }
        for (const std::string& text : core_.constraints) {
            if (const Dependency* limit = read(text)) limits_.push_back(limit);
        }
    }

    void describe() {
        Dependencies all = roots_;
        append(all, limits_);
        if (all.size() == 2 && &all[0]->package == &all[1]->package &&
            !overlap(all[0]->matches, all[1]->matches)) {
            conflict_.reasons = {fmt::format("no build of {} matches both", all[0]->spec.name())};
            return;
        }
        for (const Dependency* root : roots_) describe_nearest_clash(*root);
        for (std::size_t right = 1; right < roots_.size(); ++right) {
            for (std::size_t left = 0; left < right && conflict_.reasons.empty(); ++left)
                describe_disagreement(*roots_[left], *roots_[right]);
        }
        if (conflict_.reasons.size() > kReasonsShown) conflict_.reasons.resize(kReasonsShown);
    }

private:
    /// A package that a root cannot do without, or that it constrains.
    struct Forced {
        Dependencies specs;
        Records builds;
        /// The package that asks for it; empty if that is the root.
        std::string through;
        bool is_constraint = false;
    };

    /// Null for a spec that cannot be read, or that holds only sometimes.
    const Dependency* read(std::string_view text) {
        const MatchSpec* spec = index_.spec(text);
        return spec != nullptr && spec->condition().empty() ? &index_.dependency(*spec) : nullptr;
    }

    /// Whether the core alone rules the spec out.
    bool clashes(const Dependency& spec, bool as_constraint) const {
        if (spec.spec.is_virtual()) return !core_.system_meets(spec.spec, as_constraint);
        const auto excludes = [&](const Dependency* root) {
            return &root->package == &spec.package && !overlap(root->matches, spec.matches);
        };
        if (std::ranges::any_of(roots_, excludes)) return true;
        if (as_constraint) return false;
        if (std::ranges::any_of(limits_, excludes)) return true;
        if (const auto held = core_.held.find(spec.spec.name()); held != core_.held.end()) {
            return std::ranges::none_of(spec.matches, [&](const Record* record) {
                return record->version->starts_with(held->second);
            });
        }
        return spec.matches.empty() && core_.gaps != Problem::Gaps::Versions &&
               (core_.gaps == Problem::Gaps::None || !spec.package.records.empty());
    }

    /// Adds the build's first clashing spec, or one on a package that is listed already.
    bool collect_clash(const Record& record, SpecsByName& found) {
        const Dependency* chosen = nullptr;
        const auto weight = [&](const Dependency& spec) {
            const bool is_absent = !spec.spec.is_virtual() && spec.matches.empty();
            return (is_absent ? 0 : 2) + (found.contains(spec.spec.name()) ? 1 : 0);
        };
        for (const bool as_constraint : {false, true}) {
            for (const std::string_view text : as_constraint ? record.constrains : record.depends) {
                const Dependency* spec = read(text);
                if (spec == nullptr || !clashes(*spec, as_constraint)) continue;
                if (chosen == nullptr || weight(*spec) > weight(*chosen)) chosen = spec;
            }
        }
        if (chosen != nullptr) add_once(found[chosen->spec.name()], chosen);
        return chosen != nullptr;
    }

    /// The specs on each package that all of these builds name in the list.
    SpecsByName common_specs(const Records& builds, Texts RawRecord::*list) {
        SpecsByName specs;
        std::map<std::string, std::set<const Record*>> naming;
        std::set<const Dependency*> seen;
        for (const Record* build : builds) {
            for (const std::string_view text : build->*list) {
                const Dependency* spec = read(text);
                if (spec == nullptr || spec->spec.is_virtual()) continue;
                naming[spec->spec.name()].insert(build);
                if (seen.insert(spec).second) specs[spec->spec.name()].push_back(spec);
            }
        }
        std::erase_if(
            specs, [&](const auto& entry) { return naming[entry.first].size() < builds.size(); });
        return specs;
    }

    static Records admitted_by(const Dependencies& specs) {
        std::set<const Record*> builds;
        for (const Dependency* spec : specs)
            builds.insert(spec->matches.begin(), spec->matches.end());
        return {builds.begin(), builds.end()};
    }

    /// Walks down from `root` to the first package whose every admitted build clashes with the
    /// core.
    void describe_nearest_clash(const Dependency& root) {
        if (root.spec.is_virtual()) return;
        if (root.matches.empty()) {
            conflict_.reasons.push_back(fmt::format("no build matches {}", root.spec));
            return add_once(conflict_.lacking, root.spec.name());
        }
        std::vector<Dependencies> queue{{&root}};
        std::set<std::string> seen{root.spec.name()};
        for (std::size_t next = 0; next < queue.size(); ++next) {
            SpecsByName found;
            Records unharmed = admitted_by(queue[next]);
            std::erase_if(unharmed,
                          [&](const Record* each) { return collect_clash(*each, found); });
            if (unharmed.empty() && !found.empty()) return describe(root, queue[next], found);
            for (auto& [name, specs] : common_specs(unharmed, &RawRecord::depends)) {
                if (seen.insert(name).second) queue.push_back(std::move(specs));
            }
        }
    }

    void describe(const Dependency& root, const Dependencies& specs, const SpecsByName& found) {
        Strings needs;
        for (const auto& [name, clashing] : found) {
            const bool gap = !clashing[0]->spec.is_virtual() && !core_.held.contains(name) &&
                             admitted_by(clashing).empty();
            const bool is_own = std::ranges::count(core_.own, name, &Package::name) > 0;
            const char* lack =
                is_own ? ", which the job's own build is not" : ", which no channel has";
            needs.push_back(alternatives(clashing) + (gap ? lack : ""));
        }
        const bool is_root = specs.front() == &root;
        const std::string subject = is_root ? root.spec.str() : alternatives(specs);
        const std::string& name = specs.front()->spec.name();
        const std::string way = is_root ? "" : fmt::format("{} needs {}, and ", root.spec, subject);
        add_once(conflict_.reasons,
                 fmt::format("{}every {} needs {}", way,
                             specs.size() > 1 ? "such build of " + name : "build of " + subject,
                             join(needs, ", or else ")));
        add_once(conflict_.lacking, name);
    }

    /// In order of distance from the root.
    std::vector<Forced> forced_by(const Dependency& root) {
        std::vector<Forced> forced;
        std::set<std::string> seen{root.spec.name()};
        const auto follow = [&](Records builds, const std::string& through) {
            SpecsByName ignored;
            std::erase_if(builds,
                          [&](const Record* each) { return collect_clash(*each, ignored); });
            for (const bool is_constraint : {false, true}) {
                const auto list = is_constraint ? &RawRecord::constrains : &RawRecord::depends;
                for (const auto& [name, specs] : common_specs(builds, list)) {
                    if (is_constraint || seen.insert(name).second)
                        forced.push_back({specs, admitted_by(specs), through, is_constraint});
                }
            }
        };
        follow(root.matches, "");
        for (std::size_t next = 0; next < forced.size(); ++next) {
            if (!forced[next].is_constraint)
                follow(forced[next].builds, forced[next].specs[0]->spec.name());
        }
        return forced;
    }

    /// Finds the nearest package that both need, at versions that never meet.
    void describe_disagreement(const Dependency& left, const Dependency& right) {
        const auto words = [](const Dependency& root, const Forced& forced) {
            return fmt::format("{} {} {}{}", root.spec,
                               forced.is_constraint ? "allows only" : "needs",
                               alternatives(forced.specs),
                               forced.through.empty() ? "" : " (through " + forced.through + ")");
        };
        const std::vector<Forced> others = forced_by(right);
        for (const Forced& mine : forced_by(left)) {
            for (const Forced& theirs : others) {
                if (&mine.specs[0]->package != &theirs.specs[0]->package ||
                    (mine.is_constraint && theirs.is_constraint) ||
                    (mine.builds.empty() && !mine.is_constraint) ||
                    (theirs.builds.empty() && !theirs.is_constraint) ||
                    overlap(mine.builds, theirs.builds))
                    continue;
                conflict_.reasons.push_back(words(left, mine) + ", but " + words(right, theirs));
                return;
            }
        }
    }

    ProblemIndex index_;
    const Problem& core_;
    Conflict& conflict_;
    Dependencies roots_;
    Dependencies limits_;
};

}  // namespace

Conflict explain_conflict(PackageIndex& index, const Problem& problem) {
    Conflict conflict{problem};
    Problem& core = conflict.core;
    drop_innocent(index, core, core.specs);
    drop_innocent(index, core, core.constraints);
    drop_innocent(index, core, core.system);
    drop_innocent(index, core, core.held);
    ConflictWording(index, conflict).describe();
    return conflict;
}

std::string nearest_versions(const MatchSpec& spec, const Package& package) {
    const auto& records = package.records;
    for (const Record& record : records) {
        if (!spec.matches_version(*record.version)) continue;
        return fmt::format("they have {} {} only in other builds, such as {}", package.name,
                           *record.version, record.build);
    }
    std::string_view bound = std::string_view(spec.str()).substr(package.name.size());
    bound.remove_prefix(std::min(bound.find_first_of("0123456789"), bound.size()));
    bound = bound.substr(0, bound.find_first_not_of("0123456789."));
    if (bound.ends_with('.')) bound.remove_suffix(1);
    const auto wanted = Version::parse(bound);
    const auto older = std::ranges::find_if(
        records, [&](const Record& record) { return !wanted || *record.version < *wanted; });
    Strings nearest;
    if (older != records.end()) nearest.push_back(older->version->str());
    if (older != records.begin()) nearest.push_back(std::prev(older)->version->str());
    return fmt::format("the nearest that they have {} {} {}", nearest.size() > 1 ? "are" : "is",
                       package.name, join_and(nearest));
}

}  // namespace varsolve
