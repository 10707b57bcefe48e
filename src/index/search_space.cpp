#include "index/search_space.hpp"

namespace varsolve {

SearchSpace::SearchSpace(PackageIndex& index, const Problem& given)
    : problem(given), index_(index, given) {
    for (const bool is_required : {true, false}) {
        for (const std::string& text : is_required ? problem.specs : problem.constraints) {
            const MatchSpec* spec = index_.spec(text);
            if (spec == nullptr || spec->is_virtual() || !spec->condition().empty()) continue;
            if (is_required && is_tolerated_gap(index_.dependency(*spec))) continue;
            auto& [specs, is_asked_for] = asked_[spec->name()];
            specs.push_back(spec);
            is_asked_for = is_asked_for || is_required;
        }
    }
    // As in conda's solvers, the requirement with the fewest builds gets its choice first.
    std::vector<std::pair<std::size_t, std::string_view>> counted;
    for (const std::string& text : problem.specs) {
        const MatchSpec* spec = index_.spec(text);
        counted.emplace_back(spec != nullptr ? index_.dependency(*spec).matches.size() : 0, text);
    }
    std::ranges::sort(counted);
    for (const auto& [count, text] : counted)
        require({&text, 1}, request.needs, request.unreadable);
    for (const std::string_view text : problem.constraints) limit({&text, 1}, request);
    take_builds();
}

const Contender* SearchSpace::contender(const Record* record) const {
    const auto found = contenders_.find(record);
    return found != contenders_.end() ? &found->second : nullptr;
}

void SearchSpace::widen(const std::vector<const Need*>& unmet) {
    constexpr std::size_t kGrowth = 4;
    constexpr std::size_t kRoundsOfOnePackage = 6;
    for (const Need* need : unmet) {
        std::size_t& depth = pools[need->spec.name()].depth;
        depth = std::max(depth, kGrowth * std::max<std::size_t>(need->taken, 1));
    }
    // A conflict that runs through many packages would else take some rounds for each.
    if (++rounds_ % kRoundsOfOnePackage == 0) least_depth_ *= kGrowth;
    take_builds();
}

Strings SearchSpace::names() const {
    Strings names;
    for (const auto& entry : known_) names.push_back(entry.first->name());
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

Need& SearchSpace::need_of(const MatchSpec& spec) {
    const auto [place, is_new] = known_.try_emplace(&spec, Need{spec});
    Need& need = place->second;
    if (!is_new) return need;
    if (!spec.condition().empty()) need.condition = SpecCondition::read(spec.condition());
    if (spec.is_virtual()) {
        need.is_free = problem.system_meets(spec, false);
    } else {
        need.dependency = &index_.dependency(spec);
        need.is_free = is_tolerated_gap(*need.dependency);
        need.is_possible = std::ranges::any_of(
            need.dependency->matches, [&](const Record* record) { return suits_request(*record); });
    }
    need.is_possible = need.is_possible || need.is_free || !spec.condition().empty();
    return need;
}

void SearchSpace::require(Texts specs, std::vector<Need*>& list, std::string_view& unreadable) {
    for (const std::string_view text : specs) {
        const MatchSpec* spec = index_.spec(text);
        Need* need = spec != nullptr ? &need_of(*spec) : nullptr;
        if (need == nullptr || (!spec->condition().empty() && !need->condition)) {
            unreadable = text;
            continue;
        }
        if (need->is_free) continue;
        list.push_back(need);
        if (need->is_started) continue;
        need->is_started = true;
        needs.push_back(need);
        if (need->dependency == nullptr) continue;
        need->order = need->dependency->matches;
        if (!std::ranges::is_sorted(need->order, {}, &Record::rank))
            std::ranges::stable_sort(need->order, {}, &Record::rank);
        pools[spec->name()].needs.push_back(need);
    }
}

void SearchSpace::limit(Texts specs, Contender& build) {
    for (const std::string_view text : specs) {
        const MatchSpec* spec = index_.spec(text);
        if (spec == nullptr || !spec->condition().empty()) {
            build.unreadable = text;
        } else if (!spec->is_virtual() || !problem.system_meets(*spec, true)) {
            build.limits.push_back(spec);
        }
    }
}

void SearchSpace::take_builds() {
    // Taking a build adds needs.
    for (std::size_t at = 0; at < needs.size(); ++at) {
        Need& need = *needs[at];
        if (!need.has_more()) continue;
        const std::size_t depth = need.spec.extras().empty()
                                      ? std::max(least_depth_, pools[need.spec.name()].depth)
                                      : need.order.size();
        // Builds of one rank come together, since their dependencies put them in order.
        while (need.has_more() && (need.taken < depth || need.order[need.next]->rank ==
                                                             need.order[need.next - 1]->rank)) {
            const Record& record = *need.order[need.next++];
            if (contenders_.contains(&record) || is_viable(record)) take(need, record);
        }
    }
}

void SearchSpace::take(Need& need, const Record& record) {
    ++need.taken;
    const auto [place, is_new] = contenders_.try_emplace(&record, Contender{&record});
    Contender& build = place->second;
    if (is_new) {
        pools[record.package->name].builds.push_back(&build);
        require(record.depends, build.needs, build.unreadable);
        limit(record.constrains, build);
    }
    for (std::size_t at = 0; at < record.extras.size(); at += 2) {
        if (contains(need.spec.extras(), record.extras[at]))
            require(record.extras.subspan(at + 1, 1), need.extras[&record], build.unreadable);
    }
}

/// A held package that the index lacks at the held version is a gap too.
bool SearchSpace::is_tolerated_gap(const Dependency& dependency) const {
    const auto& records = dependency.package.records;
    if (problem.gaps == Problem::Gaps::None ||
        (problem.gaps == Problem::Gaps::Names && !records.empty())) {
        return false;
    }
    const auto held = problem.held.find(dependency.spec.name());
    if (held == problem.held.end()) return dependency.matches.empty();
    const auto is_held = [&](const Record& record) {
        return record.version->starts_with(held->second);
    };
    return dependency.spec.matches_version(held->second) &&
           (dependency.matches.empty() || std::ranges::none_of(records, is_held));
}

bool SearchSpace::suits_request(const Record& record) const {
    const std::string& name = record.package->name;
    if (const auto held = problem.held.find(name);
        held != problem.held.end() && !record.version->starts_with(held->second))
        return false;
    const auto asked = asked_.find(name);
    return asked == asked_.end() ||
           std::ranges::all_of(asked->second.first,
                               [&](const MatchSpec* spec) { return record.matches(*spec); });
}

/// Whether the request and the machine leave room for this build, whatever else is installed.
bool SearchSpace::is_viable(const Record& record) {
    if (!suits_request(record)) return false;
    // What the request speaks of comes first, which saves loading the rest for most old builds.
    for (const bool is_asked : {true, false}) {
        for (const std::string_view text : record.depends) {
            const MatchSpec* spec = index_.spec(text);
            if (spec != nullptr && asked_.contains(spec->name()) == is_asked &&
                !need_of(*spec).is_possible)
                return false;
        }
    }
    return std::ranges::all_of(record.constrains, [&](std::string_view text) {
        const MatchSpec* spec = index_.spec(text);
        if (spec == nullptr || !spec->condition().empty()) return true;
        if (spec->is_virtual()) return problem.system_meets(*spec, true);
        const auto asked = asked_.find(spec->name());
        return asked == asked_.end() || !asked->second.second || need_of(*spec).is_possible;
    });
}

}  // namespace varsolve
