#include "index/package_index.hpp"

#include "index/repodata.hpp"

namespace varsolve {
namespace {

bool is_newer_record(const Record& left, const Record& right) {
    if (left.version != right.version) {
        const auto order = *left.version <=> *right.version;
        if (std::is_neq(order)) return std::is_gt(order);
    }
    return std::tie(left.build_number, left.build) > std::tie(right.build_number, right.build);
}

/// As a .conda file and its .tar.bz2 twin are.
bool is_same_record(const Record& left, const Record& right) {
    return left.version == right.version && left.build == right.build &&
           left.depends == right.depends && left.constrains == right.constrains;
}

}  // namespace

PackageIndex::PackageIndex(std::string subdir, std::vector<std::shared_ptr<const Repodata>> files,
                           std::optional<std::int64_t> as_of)
    : subdir_(std::move(subdir)), files_(std::move(files)), as_of_(as_of) {}

bool PackageIndex::covers_platform() const {
    return std::ranges::any_of(files_, [&](const auto& file) {
        return !file->empty() && (file->subdir().empty() || file->subdir() == subdir_);
    });
}

const Package& PackageIndex::package(const std::string& name) {
    if (const auto found = packages_.find(name); found != packages_.end()) return found->second;
    Package loaded{name};
    for (const auto& file : files_) {
        file->visit(name, [&](const RawRecord& raw) { add_record(loaded, raw); });
    }
    std::ranges::stable_sort(loaded.records, is_newer_record);
    const auto twins = std::ranges::unique(loaded.records, is_same_record);
    loaded.records.erase(twins.begin(), twins.end());

    Package& package = packages_.emplace(name, std::move(loaded)).first->second;
    for (Record& record : package.records) record.package = &package;
    return package;
}

void PackageIndex::add_record(Package& package, const RawRecord& raw) {
    if (as_of_ && raw.timestamp >= *as_of_) return;
    auto version = versions_.find(raw.version);
    if (version == versions_.end()) {
        version = versions_.emplace(raw.version, Version::parse(raw.version)).first;
    }
    if (!version->second) return;
    package.records.push_back({nullptr, &*version->second, std::string(raw.build), raw.build_number,
                               raw.timestamp, dependencies(raw.depends),
                               dependencies(raw.constrains)});
}

std::vector<Dependency*> PackageIndex::dependencies(const std::vector<std::string_view>& texts) {
    std::vector<Dependency*> found;
    found.reserve(texts.size());
    for (const std::string_view text : texts) {
        // A spec that we cannot read must not count against a build.
        if (Dependency* known = dependency(text)) found.push_back(known);
    }
    return found;
}

Dependency* PackageIndex::dependency(std::string_view text) {
    auto found = dependencies_.find(text);
    if (found == dependencies_.end()) {
        found = dependencies_.emplace(text, std::nullopt).first;
        if (auto spec = MatchSpec::parse(text)) found->second = Dependency{std::move(*spec)};
    }
    return found->second ? &*found->second : nullptr;
}

const Dependency& PackageIndex::resolve(Dependency& dependency) {
    if (dependency.package == nullptr) {
        dependency.matches = find(dependency.spec);
        dependency.package = &package(dependency.spec.name());
    }
    return dependency;
}

Records PackageIndex::find(const MatchSpec& spec) {
    Records matches;
    const Version* version = nullptr;
    bool admitted = false;
    for (const Record& record : package(spec.name()).records) {
        if (record.version != version) admitted = spec.matches_version(*record.version);
        version = record.version;
        if (admitted && spec.matches_build(record.build, record.build_number)) {
            matches.push_back(&record);
        }
    }
    return matches;
}

}  // namespace varsolve
