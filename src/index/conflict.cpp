#include <set>

#include "index/problem.hpp"

namespace varsolve {
namespace {

constexpr std::size_t kSpecsShown = 7;
constexpr std::size_t kReasonsShown = 4;

/// Takes out each part of `parts`, a member of `core`, that the conflict does not need.
template <class Parts>
void drop_innocent(PackageIndex& index, Problem& core, Parts& parts) {
    for (std::size_t next = 0; next < parts.size();) {
        const Parts before = parts;
        parts.erase(std::next(parts.begin(), static_cast<std::ptrdiff_t>(next)));
        if (is_installable(index, core)) {
            parts = before;
            ++next;
        }
    }
}

/// "cudatoolkit 10.2.* or 11.*", for specs of one name.
std::string alternatives(const std::vector<const Dependency*>& specs) {
    Strings shown;
    for (const Dependency* spec : specs) {
        const std::string& text = spec->spec.str();
        std::string_view rest = trim(std::string_view(text).substr(spec->spec.name().size()));
        // "10.2|10.2.*" says no more than its second half.
        const auto halves = split(rest, '|');
        if (halves.size() == 2 && halves[1] == std::string(halves[0]) + ".*") rest = halves[1];
        if (!rest.empty()) add_once(shown, rest);
    }
    std::ranges::sort(shown);
    if (shown.size() > kSpecsShown) {
        shown.resize(kSpecsShown);
        shown.emplace_back("others");
    }
    return std::string(trim(specs.front()->spec.name() + " " + join(shown, " or ")));
}

/// Words the conflict from the dependencies themselves: libsolv's list of the rules involved runs
/// to thousands.
class ConflictWording {
public:
    ConflictWording(PackageIndex& index, const Problem& core) : index_(index), core_(core) {
        for (const std::string& text : core.specs) {
            if (Dependency* spec = index.dependency(text)) roots_.push_back(&index.resolve(*spec));
        }
    }

    Strings reasons() {
        if (roots_.size() == 2 && roots_[0]->package == roots_[1]->package &&
            !overlap(roots_[0]->matches, roots_[1]->matches)) {
            return {fmt::format("no build of {} matches both", roots_[0]->spec.name())};
        }
        for (const Dependency* root : roots_) describe_nearest_clash(*root);
        if (reasons_.empty() && roots_.size() > 1) describe_disagreement(*roots_[0], *roots_[1]);
        if (reasons_.size() > kReasonsShown) reasons_.resize(kReasonsShown);
        return reasons_;
    }

private:
    using SpecsByName = std::map<std::string, std::vector<const Dependency*>>;

    /// Whether the core alone rules the spec out.
    bool clashes(Dependency& spec, bool as_constraint) {
        if (spec.is_virtual()) return !core_.system_meets(spec.spec, as_constraint);
        const Records& matches = index_.resolve(spec).matches;
        for (const Dependency* root : roots_) {
            if (root->package == spec.package && !overlap(root->matches, matches)) return true;
        }
        if (as_constraint) return false;
        if (const auto held = core_.held.find(spec.spec.name()); held != core_.held.end()) {
            return std::ranges::none_of(matches, [&](const Record* record) {
                return record->version->starts_with(held->second);
            });
        }
        return matches.empty() && core_.gaps != Problem::Gaps::Versions &&
               (core_.gaps == Problem::Gaps::None || !spec.package->records.empty());
    }

    static bool overlap(const Records& left, const Records& right) {
        return std::ranges::any_of(
            left, [&](const Record* record) { return std::ranges::binary_search(right, record); });
    }

    bool collect_clashes(const Record& record, SpecsByName& found) {
        bool any = false;
        for (const bool as_constraint : {false, true}) {
            for (Dependency* spec : as_constraint ? record.constrains : record.depends) {
                if (!clashes(*spec, as_constraint)) continue;
                add_once(found[spec->spec.name()], spec);
                any = true;
            }
        }
        return any;
    }

    /// Walks down from `root` to the first spec whose every build clashes with the core.
    void describe_nearest_clash(const Dependency& root) {
        if (root.matches.empty()) {
            reasons_.push_back(fmt::format("no build matches {}", root.spec));
            return;
        }
        std::vector<const Dependency*> queue{&root};
        std::set<const Dependency*> seen{&root};
        for (std::size_t next = 0; next < queue.size(); ++next) {
            const Dependency& spec = *queue[next];
            SpecsByName found;
            Records unharmed;
            for (const Record* record : spec.matches) {
                if (!collect_clashes(*record, found)) unharmed.push_back(record);
            }
            if (unharmed.empty() && !found.empty()) return describe(root, spec, found);
            for (const Record* record : unharmed) {
                for (Dependency* below : record->depends) {
                    if (!below->is_virtual() && seen.insert(below).second &&
                        !is_avoidable(*below, unharmed)) {
                        queue.push_back(&index_.resolve(*below));
                    }
                }
            }
        }
    }

    /// Whether some build does without the package that `spec` names.
    static bool is_avoidable(const Dependency& spec, const Records& builds) {
        const auto same = [&](const Dependency* other) {
            return other->spec.name() == spec.spec.name();
        };
        return std::ranges::any_of(builds, [&](const Record* build) {
            return std::ranges::none_of(build->depends, same);
        });
    }

    void describe(const Dependency& root, const Dependency& spec, const SpecsByName& found) {
        Strings needs;
        for (const auto& [name, specs] : found) {
            const bool gap = !specs[0]->is_virtual() && !core_.held.contains(name) &&
                             std::ranges::all_of(specs, &Records::empty, &Dependency::matches);
            needs.push_back(alternatives(specs) + (gap ? ", which no channel has" : ""));
        }
        const std::string way =
            &spec == &root ? "" : fmt::format("{} needs {}, and ", root.spec, spec.spec);
        add_once(reasons_, fmt::format("{}every build of {} needs {}", way, spec.spec,
                                       join(needs, ", or else ")));
    }

    SpecsByName needs_of(const Dependency& root) {
        SpecsByName needs;
        for (const Record* record : root.matches) {
            for (Dependency* spec : record->depends) {
                if (!spec->is_virtual()) add_once(needs[spec->spec.name()], &index_.resolve(*spec));
            }
        }
        return needs;
    }

    /// Finds the packages that both need, at versions that never meet.
    void describe_disagreement(const Dependency& left, const Dependency& right) {
        const SpecsByName others = needs_of(right);
        for (const auto& [name, mine] : needs_of(left)) {
            const auto theirs = others.find(name);
            if (theirs == others.end()) continue;
            const auto meets_theirs = [&](const Dependency* spec) {
                return std::ranges::any_of(theirs->second, [&](const Dependency* other) {
                    return spec->matches.empty() || overlap(spec->matches, other->matches);
                });
            };
            if (std::ranges::any_of(mine, meets_theirs)) continue;
            reasons_.push_back(fmt::format("{} needs {}, but {} needs {}", left.spec,
                                           alternatives(mine), right.spec,
                                           alternatives(theirs->second)));
        }
    }

    PackageIndex& index_;
    const Problem& core_;
    std::vector<const Dependency*> roots_;
    Strings reasons_;
};

}  // namespace

Conflict explain_conflict(PackageIndex& index, const Problem& problem) {
    Conflict conflict{problem};
    Problem& core = conflict.core;
    drop_innocent(index, core, core.specs);
    drop_innocent(index, core, core.system);
    drop_innocent(index, core, core.held);
    conflict.reasons = ConflictWording(index, core).reasons();
    return conflict;
}

}  // namespace varsolve
