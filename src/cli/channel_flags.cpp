#include "cli/channel_flags.hpp"

#include "gpu/provider.hpp"

namespace varsolve {
namespace {

ChannelOptions channel_options(const Call& call) {
    ChannelOptions options{.offline = call.has("--offline")};
    const auto text = call.value("--as-of");
    if (text && !(options.as_of = parse_as_of(*text))) {
        throw bad_call(fmt::format("--as-of takes an ISO date or time, not `{}`", *text),
                       "write it as 2021-02-27 or 2021-02-26T17:00:51");
    }
    return options;
}

}  // namespace

Flags provider_flag() {
    Strings choices;
    for (const auto name : {kCondaProvider, kAptProvider, kWheelProvider, kSourceProvider}) {
        choices.emplace_back(name);
    }
    return {{"--provider", "PROVIDER", "Where the library comes from; a wheel is PyTorch's.", false,
             choices}};
}

Channels channels_for(const Call& call) {
    return {call.values("--channel"), channel_options(call)};
}

ChannelChecks::ChannelChecks(const Call& call)
    : called_(call.values("--channel")), options_(channel_options(call)) {
    if (!called_.empty()) check_of(called_);
}

ChannelCheck* ChannelChecks::find(const Feedstock& feedstock) {
    if (!called_.empty()) return &check_of(called_);
    Strings places = feedstock.settings.channels;
    for (std::string& place : places) {
        if (!is_url(place)) place = (fs::path(feedstock.inputs.root) / place).lexically_normal();
    }
    return places.empty() ? nullptr : &check_of(places);
}

ChannelCheck& ChannelChecks::check_of(const Strings& places) {
    const std::lock_guard lock(mutex_);
    return checks_.try_emplace(places, places, options_).first->second;
}

}  // namespace varsolve
