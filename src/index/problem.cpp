#include "index/problem.hpp"

#include <bit>

#include "index/solv_pool.hpp"

namespace varsolve {
namespace {

/// States a problem to libsolv, with only the builds that its specs can reach. Each distinct spec
/// is an item of its own, so the rules grow with builds plus specs and not with their product.
class Encoding {
public:
    Encoding(PackageIndex& index, const Problem& problem) : index_(index), problem_(problem) {}

    bool solve() {
        for (const std::string& text : problem_.specs) {
            Dependency* spec = index_.dependency(text);
            if (spec == nullptr) continue;
            if (spec->is_virtual() && !problem_.system_meets(spec->spec, false)) return false;
            if (!spec->is_virtual()) roots_.push_back(&index_.resolve(*spec));
        }
        SolvPool::Items wanted;
        for (const Dependency* root : roots_) wanted.push_back(need(*root));
        const SolvPool::Item request = pool_.add();
        pool_.require_all(request, wanted);

        // Following a build's dependencies adds more builds.
        for (std::size_t next = 0; next < builds_.size(); ++next) follow(next);
        for (Reached& build : builds_) {
            add_identity(build);
            pool_.require_all(build.item, build.needs);
        }
        for (const auto& [constraint, item] : constraints_) exclude_others(*constraint, item);
        return pool_.can_install(request);
    }

private:
    using Item = SolvPool::Item;
    static constexpr Item kUnseen = 0;
    static constexpr Item kRuledOut = -1;

    struct Reached {
        const Record* record;
        Item item;
        /// Its place among the reached builds of its package.
        std::size_t number;
        SolvPool::Items needs;
    };
    struct PackageItems {
        /// One for each of the package's records.
        SolvPool::Items builds;
        std::size_t reached = 0;
        /// For each bit of a build's number, the items for 0 and for 1, which exclude each other.
        SolvPool::Items bits;
    };

    Item need(const Dependency& dependency) {
        const auto [place, added] = needs_.try_emplace(&dependency);
        if (!added) return place->second;
        const Item item = place->second = pool_.add();
        if (is_tolerated_gap(dependency)) return item;

        PackageItems& items = items_of(*dependency.package);
        SolvPool::Items choices;
        for (const Record* record : dependency.matches) {
            Item& build = items.builds[record - dependency.package->records.data()];
            if (build == kUnseen) {
                build = is_allowed(*record) ? pool_.add() : kRuledOut;
                if (build != kRuledOut) builds_.push_back({record, build, items.reached++});
            }
            if (build != kRuledOut) choices.push_back(build);
        }
        pool_.require_any(item, choices);
        return item;
    }

    /// A held package that the index lacks at the held version is a gap too.
    bool is_tolerated_gap(const Dependency& dependency) const {
        const auto& records = dependency.package->records;
        if (problem_.gaps == Problem::Gaps::None ||
            (problem_.gaps == Problem::Gaps::Names && !records.empty())) {
            return false;
        }
        const auto held = problem_.held.find(dependency.spec.name());
        if (held == problem_.held.end()) return dependency.matches.empty();
        const auto is_held = [&](const Record& record) {
            return record.version->starts_with(held->second);
        };
        return dependency.spec.matches_version(held->second) &&
               (dependency.matches.empty() || std::ranges::none_of(records, is_held));
    }

    /// Whether the request and the machine leave room for this build, whatever else is installed.
    bool is_allowed(const Record& record) {
        for (const Dependency* root : roots_) {
            if (root->package == record.package && !root->matches.empty() &&
                !std::ranges::binary_search(root->matches, &record)) {
                return false;
            }
        }
        const auto held = problem_.held.find(record.package->name);
        if (held != problem_.held.end() && !record.version->starts_with(held->second)) return false;
        return suits_system(record.depends, false) && suits_system(record.constrains, true);
    }

    bool suits_system(const std::vector<Dependency*>& specs, bool as_constraints) const {
        return std::ranges::all_of(specs, [&](const Dependency* spec) {
            return !spec->is_virtual() || problem_.system_meets(spec->spec, as_constraints);
        });
    }

    void follow(std::size_t build) {
        const Record& record = *builds_[build].record;
        SolvPool::Items needs;
        for (Dependency* dependency : record.depends) {
            if (!dependency->is_virtual()) needs.push_back(need(index_.resolve(*dependency)));
        }
        for (Dependency* constraint : record.constrains) {
            if (constraint->is_virtual()) continue;
            const auto [place, added] = constraint_items_.try_emplace(constraint);
            if (added) constraints_.emplace_back(constraint, place->second = pool_.add());
            needs.push_back(place->second);
        }
        builds_[build].needs = std::move(needs);
    }

    /// Two builds of a package differ in some bit of their numbers, and so exclude each other.
    /// That takes n log n rules, where libsolv's own rules for one name take n squared.
    void add_identity(Reached& build) {
        PackageItems& items = items_of(*build.record->package);
        const std::size_t width = std::bit_width(items.reached - 1);
        while (items.bits.size() < 2 * width) {
            const Item zero = items.bits.emplace_back(pool_.add());
            pool_.exclude(items.bits.emplace_back(pool_.add()), {zero});
        }
        for (std::size_t bit = 0; bit < width; ++bit) {
            build.needs.push_back(items.bits[2 * bit + ((build.number >> bit) & 1U)]);
        }
    }

    void exclude_others(Dependency& constraint, Item item) {
        const auto found = packages_.find(constraint.spec.name());
        if (found == packages_.end()) return;
        const Dependency& resolved = index_.resolve(constraint);
        SolvPool::Items others = found->second.builds;
        for (const Record* record : resolved.matches) {
            others[record - resolved.package->records.data()] = kUnseen;
        }
        std::erase_if(others, [](Item other) { return other == kUnseen || other == kRuledOut; });
        pool_.exclude(item, others);
    }

    PackageItems& items_of(const Package& package) {
        PackageItems& items = packages_[package.name];
        items.builds.resize(package.records.size(), kUnseen);
        return items;
    }

    PackageIndex& index_;
    const Problem& problem_;
    SolvPool pool_;
    std::vector<const Dependency*> roots_;
    std::vector<Reached> builds_;
    std::unordered_map<std::string_view, PackageItems> packages_;
    std::unordered_map<const Dependency*, Item> needs_;
    std::unordered_map<const Dependency*, Item> constraint_items_;
    /// The same in order of discovery, which keeps a solve repeatable.
    std::vector<std::pair<Dependency*, Item>> constraints_;
};

}  // namespace

std::string Problem::key() const {
    Strings parts = specs;
    std::ranges::sort(parts);
    for (const auto& [name, version] : held) parts.push_back("held " + name + " " + version.str());
    for (const auto& [name, version] : system) {
        parts.push_back("system " + name + " " + (version ? version->str() : ""));
    }
    parts.push_back(std::to_string(static_cast<int>(gaps)));
    return join(parts, "\n");
}

bool Problem::system_meets(const MatchSpec& spec, bool as_constraint) const {
    const auto found = system.find(spec.name());
    if (found == system.end()) return true;
    return found->second ? spec.matches_version(*found->second) : as_constraint;
}

bool is_installable(PackageIndex& index, const Problem& problem) {
    return Encoding(index, problem).solve();
}

}  // namespace varsolve
