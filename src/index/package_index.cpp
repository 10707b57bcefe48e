#include "index/package_index.hpp"

#include <fnmatch.h>

#include "index/url.hpp"

namespace varsolve {
namespace {

std::weak_ordering compare_age(const Record& left, const Record& right) {
    if (left.version != right.version) {
        if (const auto order = *left.version <=> *right.version; std::is_neq(order)) return order;
    }
    return left.build_number <=> right.build_number;
}

/// Of twins, the .conda file comes first.
bool is_newer_record(const Record& left, const Record& right) {
    if (const auto order = compare_age(left, right); std::is_neq(order)) return std::is_gt(order);
    if (left.build != right.build) return left.build > right.build;
    return std::tie(left.channel, left.file) < std::tie(right.channel, right.file);
}

/// As a .conda file and its .tar.bz2 twin are.
bool is_same_record(const Record& left, const Record& right) {
    return left.version == right.version && left.build == right.build &&
           std::ranges::equal(left.depends, right.depends) &&
           std::ranges::equal(left.constrains, right.constrains);
}

bool has_flags(const Record& record, const Strings& patterns) {
    return std::ranges::all_of(patterns, [&](const std::string& pattern) {
        return std::ranges::any_of(record.flags, [&](std::string_view flag) {
            return ::fnmatch(pattern.c_str(), std::string(flag).c_str(), 0) == 0;
        });
    });
}

bool matches_but_for_version(const Record& record, const MatchSpec& spec) {
    return spec.matches_build(record.build, record.build_number) && has_flags(record, spec.flags());
}

}  // namespace

bool Record::matches(const MatchSpec& spec) const {
    return spec.matches_version(*version) && matches_but_for_version(*this, spec);
}

std::string Record::str() const {
    return fmt::format("{} {} {}", package->name, version_text, build);
}

Records Package::find(const MatchSpec& spec) const {
    Records matches;
    const Version* version = nullptr;
    bool admitted = false;
    for (const Record& record : records) {
        if (record.version != version) admitted = spec.matches_version(*record.version);
        version = record.version;
        if (admitted && matches_but_for_version(record, spec)) matches.push_back(&record);
    }
    return matches;
}

PackageIndex::PackageIndex(std::string subdir, std::vector<Channel> channels, Priority priority,
                           std::optional<std::int64_t> as_of)
    : subdir_(std::move(subdir)),
      channels_(std::move(channels)),
      priority_(priority),
      as_of_(as_of) {}

bool PackageIndex::covers_platform() const {
    const auto covers = [&](const auto& file) {
        return !file->empty() && (file->subdir().empty() ? last_part(file->folder()) != "noarch"
                                                         : file->subdir() == subdir_);
    };
    return std::ranges::any_of(
        channels_, [&](const Channel& each) { return std::ranges::any_of(each.files, covers); });
}

const Package& PackageIndex::package(const std::string& name) {
    const std::lock_guard lock(mutex_);
    if (const auto found = packages_.find(name); found != packages_.end()) return found->second;
    Package loaded{name};
    Package* last = &loaded;
    for (std::size_t channel = 0; channel < channels_.size(); ++channel) {
        Package more{name};
        const bool is_hidden = priority_ == Priority::Strict && !last->records.empty();
        for (const auto& file : channels_[channel].files)
            add_records(is_hidden ? more : *last, file->package(name), file.get(), channel);
        if (!more.records.empty())
            last = (last->hidden = std::make_shared<Package>(std::move(more))).get();
    }
    Package& package = packages_.emplace(name, std::move(loaded)).first->second;
    for (Package* each = &package; each != nullptr; each = each->hidden.get()) put_in_order(*each);
    return package;
}

std::shared_ptr<const Package> PackageIndex::make_package(std::string name,
                                                          const RecordPacker& records) {
    const std::string bytes = records.bytes();
    auto package = std::make_shared<Package>(Package{std::move(name)});
    const std::lock_guard lock(mutex_);
    add_records(*package, RawPackage({bytes.begin(), bytes.end()}), nullptr, 0);
    put_in_order(*package);
    return package;
}

void PackageIndex::add_records(Package& package, RawPackage raw, const Repodata* source,
                               std::size_t channel) {
    package.records.reserve(package.records.size() + raw.records.size());
    for (const RawRecord& record : raw.records) {
        if (as_of_ && record.timestamp >= *as_of_) continue;
        auto version = versions_.find(record.version_text);
        if (version == versions_.end())
            version =
                versions_.emplace(record.version_text, Version::parse(record.version_text)).first;
        if (const auto& parsed = version->second)
            package.records.push_back({record, nullptr, &*parsed, source, channel});
    }
    raw.records = std::vector<RawRecord>();
    package.storage.push_back(std::move(raw));
}

void PackageIndex::put_in_order(Package& package) const {
    std::vector<Record>& records = package.records;
    std::ranges::sort(records, is_newer_record);
    const auto twins = std::ranges::unique(records, is_same_record);
    records.erase(twins.begin(), twins.end());

    std::size_t age = 0;
    for (std::size_t i = 0; i < records.size(); ++i) {
        Record& record = records[i];
        if (i > 0 && std::is_neq(compare_age(records[i - 1], record))) ++age;
        constexpr std::size_t kMostFeatures = 7;
        const std::size_t channel = priority_ == Priority::Flexible ? record.channel : 0;
        const std::size_t level =
            channel * (kMostFeatures + 1) + std::min(record.features, kMostFeatures);
        record.rank = level * records.size() + age;
        record.package = &package;
    }
}

const MatchSpec* PackageIndex::spec(std::string_view text) {
    const std::lock_guard lock(mutex_);
    auto found = specs_.find(text);
    if (found == specs_.end()) found = specs_.emplace(text, MatchSpec::parse(text)).first;
    const auto& parsed = found->second;
    return parsed ? &*parsed : nullptr;
}

const Dependency& PackageIndex::dependency(const MatchSpec& known) {
    const std::lock_guard lock(mutex_);
    if (const auto found = dependencies_.find(&known); found != dependencies_.end())
        return found->second;
    return dependencies_.emplace(&known, Dependency{known, package(known.name())}).first->second;
}

}  // namespace varsolve
