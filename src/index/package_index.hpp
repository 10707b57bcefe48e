#pragma once

#include <memory>
#include <unordered_map>

#include "base/text.hpp"
#include "spec/match_spec.hpp"

namespace varsolve {

class Repodata;
struct Dependency;
struct Package;
struct RawRecord;

/// One build of a package.
struct Record {
    const Package* package = nullptr;
    /// Builds whose version is spelled alike share it.
    const Version* version = nullptr;
    std::string build;
    std::int64_t build_number = 0;
    /// Milliseconds since 1970; 0 if it is not stated.
    std::int64_t timestamp = 0;
    std::vector<Dependency*> depends;
    std::vector<Dependency*> constrains;
};

using Records = std::vector<const Record*>;

struct Package {
    std::string name;
    /// Newest first: by version, then by build number.
    std::vector<Record> records;
};

/// A spec, kept once however many records state it.
struct Dependency {
    MatchSpec spec;
    /// Set by PackageIndex::resolve.
    const Package* package = nullptr;
    Records matches;

    /// Whether it names a property of the machine, such as __glibc.
    bool is_virtual() const { return spec.name().starts_with("__"); }
};

/// What some channels together offer one platform. It loads packages as they are asked for, so it
/// serves one thread at a time.
class PackageIndex {
public:
    /// Builds from `as_of` on, in milliseconds since 1970, are hidden.
    PackageIndex(std::string subdir, std::vector<std::shared_ptr<const Repodata>> files,
                 std::optional<std::int64_t> as_of);

    /// Whether it has builds for the platform itself, and not only noarch ones.
    bool covers_platform() const;
    /// It has no records if the channels lack the name.
    const Package& package(const std::string& name);
    /// Null for a spec that MatchSpec cannot read.
    Dependency* dependency(std::string_view text);
    /// Fills in the builds that the spec admits, newest first.
    const Dependency& resolve(Dependency& dependency);
    /// The builds that `spec` admits, newest first.
    Records find(const MatchSpec& spec);

private:
    struct TextHash {
        using is_transparent = void;
        std::size_t operator()(std::string_view text) const {
            return std::hash<std::string_view>{}(text);
        }
    };
    template <class T>
    using ByText = std::unordered_map<std::string, T, TextHash, std::equal_to<>>;

    void add_record(Package& package, const RawRecord& raw);
    std::vector<Dependency*> dependencies(const std::vector<std::string_view>& texts);

    std::string subdir_;
    std::vector<std::shared_ptr<const Repodata>> files_;
    std::optional<std::int64_t> as_of_;
    ByText<Package> packages_;
    ByText<std::optional<Version>> versions_;
    ByText<std::optional<Dependency>> dependencies_;
};

}  // namespace varsolve
