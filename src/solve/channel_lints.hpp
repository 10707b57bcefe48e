#pragma once

#include <map>

#include "index/channels.hpp"
#include "solve/host_needs.hpp"

namespace varsolve {

/// Asks the channels about the builds of one feedstock, and gathers what they say.
class ChannelLints {
public:
    ChannelLints(Channels& channels, std::string feedstock)
        : channels_(channels), feedstock_(std::move(feedstock)) {}

    /// Null if the needs can be met, and if the channels cannot tell.
    const Obstacle* check(const HostNeeds& needs, const Platform& platform);
    /// Whether the spec by itself installs for these needs; none if the channels cannot tell.
    std::optional<bool> has(const MatchSpec& spec, const HostNeeds& needs,
                            const Platform& platform);
    /// Each once, with its platforms and feedstock.
    std::vector<Finding> findings() const;

private:
    /// Null, and noted as unknown, if the channels lack the platform or the CUDA.
    Feasibility* index_for(const HostNeeds& needs, const Platform& platform);
    void report_obstacle(const Obstacle& obstacle, const HostNeeds& needs, Finding finding,
                         const Platform& platform);
    void report_dropped(const DroppedCuda& dropped, const HostSpec& host, const Fact& cuda,
                        const Platform& platform);
    void report(Finding finding, const Platform& platform);
    void note_unknown(const std::string& what, const Platform& platform);

    Channels& channels_;
    std::string feedstock_;
    std::vector<Finding> findings_;
    /// Platform -> what the channels lack there; nothing if that is the platform itself.
    std::map<std::string, Strings> unknown_;
};

inline constexpr std::string_view kChannelConflict = "channel-conflict";

}  // namespace varsolve
