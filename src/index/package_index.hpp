#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>

#include "index/repodata.hpp"
#include "spec/match_spec.hpp"

namespace varsolve {

struct Package;

/// One build of a package.
struct Record : RawRecord {
    const Package* package = nullptr;
    /// Builds whose version is spelled alike share it.
    const Version* version = nullptr;
    /// Null for a package that the job itself builds.
    const Repodata* source = nullptr;
    /// The place of its channel in the list.
    std::size_t channel = 0;
    /// A solver prefers the lower. Builds that differ only in their build string have the same.
    std::size_t rank = 0;

    bool matches(const MatchSpec& spec) const;
    /// "NAME VERSION BUILD".
    std::string str() const;
};

using Records = std::vector<const Record*>;

struct Package {
    std::string name;
    /// Newest first: by version, then by build number.
    std::vector<Record> records;
    /// The builds of the next channel that has any, if strict priority hides them; or null.
    std::shared_ptr<Package> hidden;
    std::vector<RawPackage> storage;

    /// The builds that `spec` admits, newest first.
    Records find(const MatchSpec& spec) const;
};

/// A spec, with the builds that it admits.
struct Dependency {
    const MatchSpec& spec;
    const Package& package;
    /// Newest first, which is also the order of their addresses.
    Records matches = package.find(spec);
};

/// conda's channel_priority.
enum class Priority { Disabled, Flexible, Strict };

/// What some channels together offer one platform. It loads packages as they are asked for, and
/// keeps them. Threads may share it.
class PackageIndex {
public:
    struct Channel {
        /// For messages.
        std::string name;
        std::vector<std::shared_ptr<const Repodata>> files;
        /// Whether it has an index for the platform itself, even an empty one.
        bool has_subdir = false;
    };

    /// Builds from `as_of` on, in milliseconds since 1970, are hidden.
    PackageIndex(std::string subdir, std::vector<Channel> channels, Priority priority,
                 std::optional<std::int64_t> as_of);

    const std::vector<Channel>& channels() const { return channels_; }
    /// Whether it has builds for the platform itself, and not only noarch ones.
    bool covers_platform() const;
    /// It has no records if the channels lack the name.
    const Package& package(const std::string& name);
    /// Null for a spec that MatchSpec cannot read.
    const MatchSpec* spec(std::string_view text);
    /// `known` is one that `spec` gave.
    const Dependency& dependency(const MatchSpec& known);
    /// The builds that `spec` admits, newest first.
    Records find(const MatchSpec& spec) { return package(spec.name()).find(spec); }
    /// A package that no channel has yet. It must not outlive the index.
    std::shared_ptr<const Package> make_package(std::string name, const RecordPacker& records);

private:
    struct TextHash {
        using is_transparent = void;
        std::size_t operator()(std::string_view text) const {
            return std::hash<std::string_view>{}(text);
        }
    };
    template <class T>
    using ByText = std::unordered_map<std::string, T, TextHash, std::equal_to<>>;

    void add_records(Package& package, RawPackage raw, const Repodata* source, std::size_t channel);
    void put_in_order(Package& package) const;

    std::string subdir_;
    std::vector<Channel> channels_;
    Priority priority_;
    std::optional<std::int64_t> as_of_;
    std::recursive_mutex mutex_;
    ByText<Package> packages_;
    ByText<std::optional<Version>> versions_;
    ByText<std::optional<MatchSpec>> specs_;
    std::unordered_map<const MatchSpec*, Dependency> dependencies_;
};

}  // namespace varsolve
