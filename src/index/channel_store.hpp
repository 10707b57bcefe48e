#pragma once

#include "index/run_exports.hpp"

namespace varsolve {

struct ChannelOptions {
    /// Builds from this time on, in milliseconds since 1970, are hidden.
    std::optional<std::int64_t> as_of;
    /// Whether a URL is answered from the cache alone.
    bool offline = false;
};

/// A place that packages come from.
struct ChannelSource {
    enum class Kind { Channel, Repodata, Apt } kind;
    /// A path or an http(s) URL, without a last slash.
    std::string place;
    /// As the user named it, without secrets.
    std::string name;
};
using ChannelSources = std::vector<ChannelSource>;

/// With `may_be_relative`, a name that is also a path is that path.
bool is_channel_name(const std::string& text, bool may_be_relative = true);

/// What a folder, a file, a URL or a channel's name stands for. Throws Error for a place that is no
/// channel.
ChannelSources channel_sources(const Strings& places, bool may_be_relative = true);

/// Reads each conda index once, for all the lists of channels that have it. Threads may share it.
class ChannelStore {
public:
    explicit ChannelStore(ChannelOptions given) : options(given), downloads(given.offline) {}

    /// What the conda channels among `sources` offer a subdir. Throws Error if one cannot be had.
    PackageIndex& index(const ChannelSources& sources, const std::string& subdir,
                        Priority priority);

    const ChannelOptions options;
    DownloadCache downloads;
    RunExportsStore run_exports{downloads};

private:
    PackageIndex::Channel open(const ChannelSource& source, const std::string& subdir);
    /// Null if none of the spellings of this index exists.
    std::shared_ptr<const Repodata> repodata(const Strings& spellings);

    Memo<std::shared_ptr<const Repodata>> repodata_;
    Memo<std::unique_ptr<PackageIndex>> indexes_;
};

}  // namespace varsolve
