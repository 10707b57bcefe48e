#pragma once

#include <map>

#include "base/disk.hpp"
#include "base/error.hpp"
#include "index/channel_store.hpp"
#include "index/feasibility.hpp"
#include "index/url.hpp"
#include "spec/platform.hpp"

namespace varsolve {

struct AptPackage {
    std::string name;
    std::string version;
    std::string architecture;
};

/// The stanzas of an apt Packages file, plain or packed. Throws Error if it is no such file.
std::vector<AptPackage> read_apt_packages(const fs::path& path, const std::string& shown);

/// An ISO 8601 date or time as milliseconds since 1970. A date is its first moment, and a time
/// without an offset is UTC.
std::optional<std::int64_t> parse_as_of(std::string_view text);

/// The conda channels and apt indexes that the user named, each a name, a folder, a file or a URL.
/// An index is read, or downloaded, when it is first needed. It serves one thread at a time.
class Channels {
public:
    /// Throws Error for a local place that is no channel.
    Channels(const Strings& places, ChannelOptions options);

    bool has_conda() const;
    bool has_apt() const;
    /// The union of the conda channels: no channel hides another's builds.
    Feasibility& conda(const Platform& platform);
    /// The versions of an apt package, newest first.
    Strings apt_versions(std::string_view name, const Platform& platform);
    /// One for each failed download that the cache stood in for, and each index without dates.
    std::vector<Finding> warnings() const { return store_.downloads.warnings(); }

private:
    const std::vector<AptPackage>& apt_packages(const std::string& place);

    ChannelSources sources_;
    ChannelStore store_;
    std::map<std::string, std::vector<AptPackage>> apt_;
    std::map<std::string, Feasibility> conda_;
};

}  // namespace varsolve
