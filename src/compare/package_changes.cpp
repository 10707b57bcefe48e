#include "compare/package_changes.hpp"

#include <list>
#include <set>

namespace varsolve {
namespace {

PackageChange::Side side_of(const OutputPackage& package) {
    return {package.version, package.build, !package.open.empty()};
}

/// Adds each spec that `other` lacks to one side of its list's change.
void add_specs_only_in(const OutputPackage& package, const OutputPackage& other,
                       Strings KeyChange::*side, PackageChange& change) {
    std::set<std::pair<std::string, std::string>> seen;
    for (const JobRequirement& each : other.requirements) seen.emplace(list_of(each), each.spec());
    for (const JobRequirement& each : package.requirements) {
        if (seen.emplace(list_of(each), each.spec()).second)
            (change.requirements[list_of(each)].*side).push_back(each.spec());
    }
}

void add_package_change(const std::string& job, const OutputPackage& old, const OutputPackage& now,
                        std::vector<PackageChange>& changes) {
    PackageChange change{job, now.name, side_of(old), side_of(now)};
    add_specs_only_in(old, now, &KeyChange::from, change);
    add_specs_only_in(now, old, &KeyChange::to, change);
    if (old.identity() != now.identity() || !change.requirements.empty())
        changes.push_back(std::move(change));
}

bool has_same_values(const OutputPackage& one, const OutputPackage& other) {
    return std::ranges::all_of(one.variant, [&](const auto& pair) {
        const Cell* theirs = other.value(pair.first);
        return theirs == nullptr || theirs->text == pair.second.text;
    });
}

/// Of several builds of one output, those that keep their values are paired first.
void compare_job(const std::string& job, const OutputPackages& before, const OutputPackages& after,
                 std::vector<PackageChange>& changes) {
    std::map<std::string_view, std::list<const OutputPackage*>> unpaired;
    for (const OutputPackage& package : before) unpaired[package.name].push_back(&package);
    std::vector<const OutputPackage*> partners(after.size());
    for (const bool is_strict : {true, false}) {
        for (std::size_t i = 0; i < after.size(); ++i) {
            auto& left = unpaired[after[i].name];
            const auto found = std::ranges::find_if(left, [&](const OutputPackage* old) {
                return !is_strict || has_same_values(*old, after[i]);
            });
            if (partners[i] != nullptr || found == left.end()) continue;
            partners[i] = *found;
            left.erase(found);
        }
    }
    for (std::size_t i = 0; i < after.size(); ++i) {
        if (partners[i] != nullptr) {
            add_package_change(job, *partners[i], after[i], changes);
        } else {
            changes.push_back({.job = job, .name = after[i].name, .after = side_of(after[i])});
        }
    }
    for (const auto& [name, left] : unpaired) {
        for (const OutputPackage* old : left) changes.push_back({job, old->name, side_of(*old)});
    }
}

}  // namespace

Strings PackageChange::in_words() const {
    if (!before) return {fmt::format("{} {} is added", name, after ? after->version : "")};
    if (!after) return {fmt::format("{} {} is removed", name, before->version)};
    Strings lines;
    if (before->version != after->version)
        lines.push_back(fmt::format("{}: version {} -> {}", name, before->version, after->version));
    if (before->build != after->build)
        lines.push_back(
            fmt::format("{}: build string {} -> {}", name, before->build, after->build));
    for (const auto& [section, specs] : requirements) {
        for (const std::string& spec : specs.from)
            lines.push_back(fmt::format("{}: {} loses {}", name, section, spec));
        for (const std::string& spec : specs.to)
            lines.push_back(fmt::format("{}: {} gains {}", name, section, spec));
    }
    if (lines.empty()) lines.push_back(name + ": the hash changes");
    return lines;
}

std::vector<PackageChange> compare_packages(const std::vector<JobPackages>& before,
                                            const std::vector<JobPackages>& after,
                                            const std::vector<JobChange>& jobs) {
    std::map<std::string_view, std::string_view> new_names;
    for (const JobChange& change : jobs) {
        if (!change.renamed_from.empty()) new_names[change.renamed_from] = change.job;
    }
    const OutputPackages none;
    std::map<std::string, std::pair<const OutputPackages*, const OutputPackages*>> sides;
    const auto sides_of = [&](std::string_view name) -> auto& {
        return sides.try_emplace(std::string(name), &none, &none).first->second;
    };
    for (const JobPackages& old : before) {
        const auto renamed = new_names.find(old.job->name);
        sides_of(renamed != new_names.end() ? renamed->second : old.job->name).first =
            &old.packages;
    }
    for (const JobPackages& now : after) sides_of(now.job->name).second = &now.packages;
    std::vector<PackageChange> changes;
    for (const auto& [job, pair] : sides) compare_job(job, *pair.first, *pair.second, changes);
    return changes;
}

}  // namespace varsolve
