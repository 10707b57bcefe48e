#pragma once

#include <mutex>

#include "cli/workspace.hpp"
#include "index/channels.hpp"
#include "solve/channel_check.hpp"

namespace varsolve {

/// --provider, for the commands that ask where a library comes from.
Flags provider_flag();

/// --resolve, for the commands that hold jobs against channels.
Flags resolve_flag();

/// The call's --channel places, as its --as-of and --offline have them. There may be none.
Channels channels_for(const Call& call);

/// The channel checks of one call. Feedstocks with the same channels share one, and threads may
/// share this.
class ChannelChecks {
public:
    /// Throws Error for a bad --as-of, and for a local --channel that holds no index.
    explicit ChannelChecks(const Call& call);

    /// The one for the call's channels, or else for the feedstock's settings. If neither has any it
    /// is null, or with --resolve the one for each job's own channels.
    ChannelCheck* find(const Feedstock& feedstock);

private:
    ChannelCheck& check_of(const Strings& places);

    Strings called_;
    ChannelOptions options_;
    bool resolves_;
    std::size_t threads_;
    std::mutex mutex_;
    std::map<Strings, std::unique_ptr<ChannelCheck>> checks_;
};

}  // namespace varsolve
