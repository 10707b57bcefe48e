#include "cli/channel_flags.hpp"

#include <span>
#include <thread>

#include "feedstock/dates.hpp"
#include "gpu/provider.hpp"
#include "solve/environments/resolver.hpp"
#include "solve/pin_check.hpp"

namespace varsolve {
namespace {

/// 2021-02-27T17:00:51 for the other ways to type it: ISO's basic form, slashes or dots in the
/// date, a pinning's version, a fraction of a second, and a zone after a space, as git prints it.
std::string extended_iso_time(std::string_view typed) {
    std::string text = replace_all(to_upper(trim(typed)), "UTC", "Z");
    if (const auto moment = moment_of_version(text); moment && split(text, '.').size() > 3) {
        return moment_text(*moment);
    }
    const auto digits_from = [&](std::size_t at) {
        return std::min(text.find_first_not_of("0123456789", at), text.size()) - at;
    };
    constexpr std::size_t kDateDigits = 8;
    if (digits_from(0) > kDateDigits) text.insert(kDateDigits, "T");
    if (digits_from(0) == kDateDigits) text.insert(6, "-").insert(4, "-");
    const std::size_t time = std::min(text.find_first_of("T "), text.size());
    for (char& c : std::span(text.data(), time)) c = c == '/' || c == '.' ? '-' : c;
    if (time == text.size()) return text;
    text[time] = 'T';
    std::erase(text, ' ');
    const std::size_t digits = digits_from(time + 1);
    if (digits == 6) text.insert(time + 5, ":");
    if (digits == 6 || digits == 4) text.insert(time + 3, ":");
    if (const std::size_t dot = text.find('.', time);
        dot != text.npos && std::count(text.begin(), text.begin() + dot, ':') == 2) {
        text.erase(dot, 1 + digits_from(dot + 1));
    }
    return text;
}

ChannelOptions channel_options(const Call& call) {
    ChannelOptions options{.offline = call.has("--offline")};
    const auto text = call.value("--as-of");
    if (text && !(options.as_of = parse_as_of(extended_iso_time(*text)))) {
        throw bad_call(fmt::format("--as-of takes an ISO date or time, not `{}`", *text),
                       "write it as 2021-02-27, 20210227 or 2021-02-26T17:00:51");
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

Flags resolve_flag() {
    return {{"--resolve", "", "Solve every job's environments too, as `varsolve resolve` does."}};
}

Channels channels_for(const Call& call) {
    return {call.values("--channel"), channel_options(call)};
}

ChannelChecks::ChannelChecks(const Call& call)
    : called_(call.values("--channel")),
      options_(channel_options(call)),
      resolves_(call.has("--resolve")),
      threads_(parse_integer(call.value("--jobs").value_or(""))
                   .value_or(std::thread::hardware_concurrency())) {
    if (!called_.empty()) check_of(called_);
}

ChannelCheck* ChannelChecks::find(const Feedstock& feedstock) {
    if (!called_.empty()) return &check_of(called_);
    Strings places = feedstock.settings.channels;
    for (std::string& place : places) {
        if (!scheme_of(place).empty()) continue;
        const fs::path path =
            feedstock.trusted((fs::path(feedstock.inputs.root) / place).lexically_normal());
        std::error_code ignored;
        // What is no folder of the feedstock may be a channel's name.
        if (fs::exists(path, ignored) || !is_channel_name(place)) place = path.string();
    }
    return places.empty() && !resolves_ ? nullptr : &check_of(places);
}

ChannelCheck& ChannelChecks::check_of(const Strings& places) {
    const std::lock_guard lock(mutex_);
    std::unique_ptr<ChannelCheck>& check = checks_[places];
    if (!check && resolves_) check = std::make_unique<Resolver>(places, options_, threads_);
    if (!check) check = std::make_unique<PinCheck>(places, options_);
    return *check;
}

}  // namespace varsolve
