#include <bit>
#include <unordered_set>

#include "index/search_space.hpp"
#include "index/solv_pool.hpp"

namespace varsolve {
namespace {

/// The build that a need would get by itself; null if there is none.
const Record* first_choice(const Contender& build, std::string_view name) {
    for (const Need* need : build.needs) {
        if (need->spec.name() == name && !need->order.empty()) return need->order.front();
    }
    return nullptr;
}

/// Of builds with one rank, conda's solvers prefer the one whose dependencies admit the best
/// builds, and then the latest. Only a package that all of them depend on counts.
void order_by_dependencies(std::span<const Contender*> builds) {
    std::vector<std::string_view> common;
    for (const Need* need : builds.front()->needs) {
        const std::string_view name = need->spec.name();
        const auto has_it = [&](const Contender* build) { return first_choice(*build, name); };
        if (std::ranges::all_of(builds, has_it)) common.push_back(name);
    }
    std::ranges::sort(common);
    std::ranges::sort(builds, [&](const Contender* left, const Contender* right) {
        for (const std::string_view name : common) {
            const Record& mine = *first_choice(*left, name);
            const Record& theirs = *first_choice(*right, name);
            if ((mine.features > 0) != (theirs.features > 0)) return mine.features == 0;
            if (mine.version != theirs.version && *mine.version != *theirs.version)
                return *mine.version > *theirs.version;
        }
        return std::tie(right->record->timestamp, left->record) <
               std::tie(left->record->timestamp, right->record);
    });
}

std::vector<const Contender*> in_order_of_preference(const SearchSpace::Pool& pool) {
    std::vector<const Contender*> builds(pool.builds.begin(), pool.builds.end());
    const auto rank = [](const Contender* build) { return build->record->rank; };
    std::ranges::sort(
        builds, {}, [&](const Contender* build) { return std::pair(rank(build), build->record); });
    for (auto start = builds.begin(); start != builds.end();) {
        const auto end = std::ranges::upper_bound(start, builds.end(), rank(*start), {}, rank);
        if (end - start > 1) order_by_dependencies({start, end});
        start = end;
    }
    return builds;
}

/// States a search space to libsolv. Each distinct spec is an item of its own, so the rules grow
/// with builds plus specs and not with their product.
class Encoding {
public:
    explicit Encoding(const SearchSpace& space) : space_(space) {}

    std::optional<Choice> solve() {
        // libsolv takes the first-made of an item's choices, and turns to the last-made item first.
        for (const Need* need : space_.needs) {
            if (need->condition) items_[need].waiver = pool_.add();
        }
        for (const auto& [name, pool] : space_.pools) add_builds(name, pool);
        for (auto need = space_.needs.rbegin(); need != space_.needs.rend(); ++need)
            items_[*need].item = pool_.add();

        for (const Need* need : space_.needs) state_need(*need);
        for (const auto& [name, builds] : ordered_) state_builds(builds);
        const Item request = pool_.add();
        pool_.require_all(request, needed_by(space_.request));
        if (!pool_.can_install(request)) return std::nullopt;
        return read_choice();
    }

private:
    using Item = SolvPool::Item;
    using Items = SolvPool::Items;
    using Builds = std::vector<const Contender*>;

    struct NeedItems {
        Item item = 0;
        /// For the builds that were not looked at; 0 if there are none.
        Item stand_in = 0;
        /// Says that its condition does not hold; 0 if it has none.
        Item waiver = 0;
    };

    /// A stand-in comes just before the first build that it stands for.
    void add_builds(std::string_view name, const SearchSpace::Pool& pool) {
        const Builds& builds = ordered_[name] = in_order_of_preference(pool);
        std::vector<const Need*> open(pool.needs.begin(), pool.needs.end());
        std::erase_if(open, [](const Need* need) { return !need->has_more(); });
        const auto next_rank = [](const Need* need) { return need->order[need->next]->rank; };
        std::ranges::stable_sort(open, {}, next_rank);
        auto need = open.begin();
        for (const Contender* build : builds) {
            for (; need != open.end() && next_rank(*need) <= build->record->rank; ++need)
                items_[*need].stand_in = pool_.add();
            builds_[build->record] = pool_.add();
        }
        for (; need != open.end(); ++need) items_[*need].stand_in = pool_.add();
    }

    const Builds& builds_named(std::string_view name) const {
        static const Builds kNone;
        const auto found = ordered_.find(name);
        return found != ordered_.end() ? found->second : kNone;
    }

    /// The builds in the search space that meet the need.
    Records providers(const Need& need) const {
        if (need.dependency == nullptr) return {};
        const Records& matches = need.dependency->matches;
        const Builds& builds = builds_named(need.spec.name());
        Records found;
        if (matches.size() < builds.size()) {
            std::ranges::copy_if(matches, std::back_inserter(found),
                                 [&](const Record* record) { return builds_.contains(record); });
            return found;
        }
        for (const Contender* build : builds) {
            if (std::ranges::binary_search(matches, build->record)) found.push_back(build->record);
        }
        return found;
    }

    void state_need(const Need& need) {
        // Past this, a rule for each pair of spec and build costs more than another round.
        constexpr std::size_t kBuildsToExclude = 256;
        const NeedItems items = items_[&need];
        Records records = providers(need);
        std::ranges::sort(records, {}, [&](const Record* record) { return builds_[record]; });
        Items choices;
        for (const Record* record : records) {
            choices.push_back(builds_[record]);
            if (need.spec.extras().empty()) continue;
            Items with_extras{choices.back()};
            if (const auto extras = need.extras.find(record); extras != need.extras.end()) {
                for (const Need* extra : extras->second) with_extras.push_back(items_[extra].item);
            }
            pool_.require_all(choices.back() = pool_.add(), with_extras);
        }
        if (items.stand_in != 0) choices.push_back(items.stand_in);
        if (need.condition) {
            state_untrue(*need.condition, items.waiver);
            choices.push_back(items.waiver);
        }
        std::ranges::sort(choices);
        pool_.require_any(items.item, choices);

        // Without this the solver would keep a build that does not match, and take the stand-in.
        const Builds& builds = builds_named(need.spec.name());
        if (items.stand_in == 0 || need.condition || builds.size() > kBuildsToExclude) return;
        Items others;
        for (const Contender* build : builds) {
            if (!std::ranges::binary_search(need.dependency->matches, build->record))
                others.push_back(builds_[build->record]);
        }
        pool_.exclude(items.item, others);
    }

    /// Keeps `item` apart from the builds that match the spec, or from those that do not.
    void exclude_builds(Item item, const MatchSpec& spec, bool matching) {
        Items excluded;
        for (const Contender* build : builds_named(spec.name())) {
            if (build->record->matches(spec) == matching)
                excluded.push_back(builds_[build->record]);
        }
        pool_.exclude(item, excluded);
    }

    void state_untrue(const SpecCondition& condition, Item item) {
        if (const auto& spec = condition.spec) {
            if (!spec->is_virtual()) return exclude_builds(item, *spec, true);
            if (space_.problem.system_meets(*spec, false)) pool_.require_any(item, {});
            return;
        }
        Items parts;
        for (const SpecCondition& part : condition.parts)
            state_untrue(part, parts.emplace_back(pool_.add()));
        condition.needs_all ? pool_.require_any(item, parts) : pool_.require_all(item, parts);
    }

    Items needed_by(const Contender& build) {
        Items needed;
        for (const Need* need : build.needs) needed.push_back(items_[need].item);
        for (const MatchSpec* spec : build.limits) {
            const auto [place, is_new] = limits_.try_emplace(spec);
            if (is_new) {
                place->second = pool_.add();
                // A limit on a virtual package is listed only if the machine does not meet it.
                spec->is_virtual() ? pool_.require_any(place->second, {})
                                   : exclude_builds(place->second, *spec, false);
            }
            needed.push_back(place->second);
        }
        return needed;
    }

    /// Two builds of a package differ in some bit of their numbers, and so exclude each other.
    /// That takes n log n rules, where libsolv's own rules for one name take n squared.
    void state_builds(const Builds& builds) {
        if (builds.empty()) return;
        const std::size_t width = std::bit_width(builds.size() - 1);
        Items bits;
        while (bits.size() < 2 * width) {
            const Item zero = bits.emplace_back(pool_.add());
            pool_.exclude(bits.emplace_back(pool_.add()), {zero});
        }
        for (std::size_t number = 0; number < builds.size(); ++number) {
            Items needed = needed_by(*builds[number]);
            for (std::size_t bit = 0; bit < width; ++bit)
                needed.push_back(bits[2 * bit + ((number >> bit) & 1U)]);
            pool_.require_all(builds_[builds[number]->record], needed);
        }
    }

    /// Follows the request down, so that nothing is in it that nothing needs.
    Choice read_choice() {
        Choice choice;
        std::vector<const Need*> queue;
        std::unordered_set<const void*> seen;
        const auto follow = [&](const std::vector<Need*>& needs) {
            std::ranges::copy_if(needs, std::back_inserter(queue),
                                 [&](const Need* need) { return seen.insert(need).second; });
        };
        follow(space_.request.needs);
        for (std::size_t next = 0; next < queue.size(); ++next) {
            const Need& need = *queue[next];
            if (need.condition && pool_.is_installed(items_[&need].waiver)) continue;
            const Records records = providers(need);
            const auto chosen = std::ranges::find_if(
                records, [&](const Record* record) { return pool_.is_installed(builds_[record]); });
            if (chosen == records.end()) {
                choice.unmet.push_back(&need);
                continue;
            }
            if (const auto extras = need.extras.find(*chosen); extras != need.extras.end())
                follow(extras->second);
            if (seen.insert(*chosen).second)
                follow(choice.builds.emplace_back(space_.contender(*chosen))->needs);
        }
        return choice;
    }

    const SearchSpace& space_;
    SolvPool pool_;
    std::map<std::string_view, Builds> ordered_;
    std::unordered_map<const Record*, Item> builds_;
    std::unordered_map<const Need*, NeedItems> items_;
    std::unordered_map<const MatchSpec*, Item> limits_;
};

}  // namespace

std::optional<Choice> choose_builds(const SearchSpace& space) { return Encoding(space).solve(); }

}  // namespace varsolve
