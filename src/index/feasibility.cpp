#include "index/feasibility.hpp"

#include <set>

#include "index/cuda_catalog.hpp"

namespace varsolve {
namespace {

const std::string kCudaPackage = "__cuda";
const std::string kGlibcPackage = "__glibc";

bool needs_toolkit(const Record& record) {
    return std::ranges::any_of(record.depends, [](std::string_view spec) {
        return contains(CudaCatalog::get().toolkit_packages,
                        spec.substr(0, spec.find_first_of(" =<>!~[")));
    });
}

/// Some feedstocks rank the flavours of one release by adding hundreds to the build number: CPU
/// below CUDA, or one CUDA below another. Those are made in one CI run, and are no rebuild.
bool are_flavours(const Record& lower, const Record& higher) {
    constexpr std::int64_t kDay = 86'400'000;
    return !needs_toolkit(lower) || (higher.build_number - lower.build_number >= 100 &&
                                     higher.timestamp < lower.timestamp + kDay);
}

std::string build_spec(const Record& record) {
    return fmt::format("{}[version='=={}',build_number='{}']", record.package->name,
                       *record.version, record.build_number);
}

std::string obstacle_message(const Obstacle& obstacle, const Target& target) {
    Strings parts;
    if (obstacle.takes_cuda) parts.push_back("CUDA " + target.cuda->str());
    if (obstacle.takes_glibc) parts.push_back("glibc " + target.glibc->str());
    Strings subjects = obstacle.specs;
    if (subjects.empty()) {
        subjects.push_back(parts.front());
        parts.erase(parts.begin());
    }
    return fmt::format("{} cannot be installed{}{}{}", join_and(subjects),
                       subjects.size() > 1 ? " together" : "", parts.empty() ? "" : " with ",
                       join_and(parts));
}

}  // namespace

const std::vector<Version>& Feasibility::cuda_versions() {
    if (cuda_versions_) return *cuda_versions_;
    std::set<Version> versions;
    for (const std::string& name : CudaCatalog::get().toolkit_packages) {
        for (const Record& record : index_.package(name).records) {
            versions.insert(record.version->truncated(2));
        }
    }
    return cuda_versions_.emplace(versions.begin(), versions.end());
}

bool Feasibility::lacks_cuda(const Version& cuda) {
    const auto is_it = [&](const Version& known) { return known.starts_with(cuda.truncated(2)); };
    return !cuda_versions().empty() && std::ranges::none_of(cuda_versions(), is_it);
}

bool Feasibility::depends_on_cuda(const std::string& name) {
    return std::ranges::any_of(index_.package(name).records, needs_toolkit);
}

/// A build may also get its CUDA from a package that it depends on.
std::shared_ptr<const Package> Feasibility::cuda_builds(const std::string& name) {
    auto& package = cuda_builds_[name];
    if (package) return package;
    const auto brings_toolkit = [&](std::string_view text) {
        const MatchSpec* spec = index_.spec(text);
        if (spec == nullptr || spec->is_virtual())
            return spec != nullptr && spec->name() == kCudaPackage;
        const Records& builds = index_.dependency(*spec).matches;
        return !builds.empty() && std::ranges::all_of(builds, [](const Record* build) {
            return needs_toolkit(*build);
        });
    };
    RecordPacker packer;
    for (const Record& record : index_.package(name).records) {
        if (needs_toolkit(record) || std::ranges::any_of(record.depends, brings_toolkit))
            packer.add(record);
    }
    return package = index_.make_package(name, packer);
}

Problem Feasibility::problem_for(const Strings& specs, const Target& target, Gaps gaps) {
    Problem problem{.specs = specs, .gaps = gaps};
    if (target.glibc) problem.system[kGlibcPackage] = target.glibc;
    if (!target.ceiling.empty()) problem.constraints.push_back(target.ceiling);
    if (!target.cuda_builds_of.empty()) problem.own.push_back(cuda_builds(target.cuda_builds_of));
    if (!target.cuda) return problem;
    const Version cuda = target.cuda->truncated(2);
    // A bare major version does not tell the driver's level.
    if (cuda.size() > 1) problem.system[kCudaPackage] = cuda;
    for (const std::string& name : CudaCatalog::get().toolkit_packages) {
        problem.held[name] = target.admits_later_cuda ? cuda.truncated(1) : cuda;
        const std::string toolkit = fmt::format("{} {}.*", name, cuda);
        if (problem.specs.size() == specs.size() &&
            !index_.dependency(*index_.spec(toolkit)).matches.empty()) {
            problem.specs.push_back(target.admits_later_cuda ? fmt::format("{} >={}", name, cuda)
                                                             : toolkit);
        }
    }
    return problem;
}

bool Feasibility::installs(const Strings& specs, const Target& target, Gaps gaps) {
    const Problem problem = problem_for(specs, target, gaps);
    const std::string key = problem.key();
    if (const auto known = outcomes_.find(key); known != outcomes_.end()) return known->second;
    const bool installable = is_installable(index_, problem);
    return outcomes_[key] = installable;
}

const Obstacle* Feasibility::obstacle(const Strings& specs, const Target& target) {
    if (installs(specs, target)) return nullptr;
    const std::string key = problem_for(specs, target, Gaps::Names).key();
    if (!obstacles_.contains(key)) obstacles_.emplace(key, explain(specs, target));
    return &obstacles_.at(key);
}

Obstacle Feasibility::explain(const Strings& specs, const Target& target) {
    for (const std::string& text : specs) {
        const MatchSpec* known = index_.spec(text);
        if (known == nullptr) continue;
        const Dependency& spec = index_.dependency(*known);
        if (!spec.matches.empty() || spec.package.records.empty()) continue;
        return {.specs = {text},
                .message = fmt::format("the channels have no build of {}", text),
                .reasons = {nearest_versions(spec.spec, spec.package)}};
    }
    Obstacle obstacle{.is_gap = installs(specs, target, Gaps::Versions)};
    auto [core, reasons, lacking] = explain_conflict(
        index_, problem_for(specs, target, obstacle.is_gap ? Gaps::Names : Gaps::Versions));
    for (const std::string& spec : core.specs) {
        if (contains(specs, spec)) add_once(obstacle.specs, spec);
    }
    obstacle.takes_cuda = !core.held.empty() || core.system.contains(kCudaPackage) ||
                          (target.cuda && obstacle.specs.size() < core.specs.size());
    obstacle.takes_glibc = core.system.contains(kGlibcPackage);
    obstacle.message = obstacle_message(obstacle, target);
    obstacle.reasons = std::move(reasons);
    return obstacle;
}

const Version* Feasibility::newest(const MatchSpec& spec, const Target& target, Gaps gaps) {
    std::vector<const Version*> versions;
    for (const Record* record : index_.find(spec)) {
        if (versions.empty() || *versions.back() != *record->version) {
            versions.push_back(record->version);
        }
    }
    // A lower floor admits more, so the floors that fail come first.
    const auto found = std::ranges::partition_point(versions, [&](const Version* floor) {
        return !installs({spec.str(), fmt::format("{} >={}", spec.name(), *floor)}, target, gaps);
    });
    return found != versions.end() ? *found : nullptr;
}

std::optional<DroppedCuda> Feasibility::dropped_cuda(const MatchSpec& spec, const Target& target) {
    if (!target.cuda || !depends_on_cuda(spec.name())) return std::nullopt;
    const Version* version = newest(spec, target);
    if (version == nullptr) return std::nullopt;
    Records builds = index_.find(spec);
    std::erase_if(builds, [&](const Record* build) { return *build->version != *version; });

    const Record& top = *builds.front();
    const auto working = std::ranges::find_if(builds, [&](const Record* build) {
        return installs({spec.str(), build_spec(*build)}, {target.cuda});
    });
    if (working == builds.end() || (*working)->build_number == top.build_number)
        return std::nullopt;
    for (const Record* build : builds) {
        if (build->build_number == (*working)->build_number && are_flavours(*build, top))
            return std::nullopt;
    }
    if (!installs({spec.str(), build_spec(top)}, {})) return std::nullopt;
    return DroppedCuda{version->str(), (*working)->build_number, top.build_number};
}

}  // namespace varsolve
