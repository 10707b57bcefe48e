#include "index/problem.hpp"

#include "index/search_space.hpp"

namespace varsolve {

std::string Problem::key() const {
    Strings parts = specs;
    for (const std::string& spec : constraints) parts.push_back("if installed " + spec);
    std::ranges::sort(parts);
    for (const auto& [name, version] : held) parts.push_back("held " + name + " " + version.str());
    for (const auto& [name, version] : system) {
        parts.push_back("system " + name + " " + (version ? version->str() : ""));
    }
    for (const auto& package : own) {
        for (const RawPackage& raw : package->storage)
            parts.push_back("own " + package->name +
                            std::string(raw.bytes.begin(), raw.bytes.end()));
    }
    parts.push_back(std::to_string(static_cast<int>(gaps)));
    return join(parts, "\n");
}

bool Problem::system_meets(const MatchSpec& spec, bool as_constraint) const {
    const auto found = system.find(spec.name());
    if (found == system.end()) return true;
    const std::optional<Version>& version = found->second;
    return version ? spec.matches_version(*version) : as_constraint;
}

const MatchSpec* ProblemIndex::spec(std::string_view text) {
    const auto [place, is_new] = specs_.try_emplace(text);
    if (is_new) place->second = index_.spec(text);
    return place->second;
}

const Dependency& ProblemIndex::dependency(const MatchSpec& known) {
    for (const auto& package : problem_.own) {
        if (package->name == known.name())
            return own_.try_emplace(&known, Dependency{known, *package}).first->second;
    }
    return index_.dependency(known);
}

const Record* Installation::find(std::string_view name) const {
    const auto found = std::ranges::find_if(
        records, [&](const Record* record) { return record->package->name == name; });
    return found != records.end() ? *found : nullptr;
}

Installation install(PackageIndex& index, const Problem& problem) {
    SearchSpace space(index, problem);
    Installation result;
    while (const auto choice = choose_builds(space)) {
        if (!choice->unmet.empty()) {
            space.widen(choice->unmet);
            continue;
        }
        result.is_possible = true;
        for (const Contender* build : choice->builds) {
            result.records.push_back(build->record);
            if (!build->unreadable.empty()) {
                result.unreadable =
                    fmt::format("{} needs `{}`", build->record->str(), build->unreadable);
            }
        }
        break;
    }
    std::ranges::sort(result.records, {}, [](const Record* record) -> const std::string& {
        return record->package->name;
    });
    result.considered = space.names();
    return result;
}

}  // namespace varsolve
