#pragma once

#include <mutex>

#include "cli/workspace.hpp"
#include "solve/channel_check.hpp"

namespace varsolve {

/// --provider, for the commands that ask where a library comes from.
Flags provider_flag();

/// The call's --channel places, as its --as-of and --offline have them. There may be none.
Channels channels_for(const Call& call);

/// The channel checks of one call. Feedstocks with the same channels share one, and threads may
/// share this.
class ChannelChecks {
public:
    /// Throws Error for a bad --as-of, and for a local --channel that holds no index.
    explicit ChannelChecks(const Call& call);

    /// The one for the call's channels, or else for the feedstock's settings. Null if neither has
    /// any.
    ChannelCheck* find(const Feedstock& feedstock);

private:
    ChannelCheck& check_of(const Strings& places);

    Strings called_;
    ChannelOptions options_;
    std::mutex mutex_;
    std::map<Strings, ChannelCheck> checks_;
};

}  // namespace varsolve
