#include "index/channels.hpp"

#include <ctime>

#include "index/solv_pool.hpp"

namespace varsolve {
namespace {

bool suits_apt_architecture(std::string_view architecture, const Platform& platform) {
    const std::string_view debian = platform.arch == "64"        ? "amd64"
                                    : platform.arch == "aarch64" ? "arm64"
                                    : platform.arch == "ppc64le" ? "ppc64el"
                                                                 : platform.arch.c_str();
    return platform.os == "linux" && is_one_of(architecture, {"", "all", debian});
}

}  // namespace

std::optional<std::int64_t> parse_as_of(std::string_view text) {
    const std::string whole = replace_all(trim(text), " ", "T");
    if (whole.find('-') != 4) return std::nullopt;
    for (const char* format : {"%FT%T%z", "%FT%T", "%FT%R%z", "%FT%R", "%F"}) {
        std::tm time{};
        const char* end = ::strptime(whole.c_str(), format, &time);
        if (end == nullptr || *end != '\0') continue;
        const int day = time.tm_mday;
        const std::int64_t offset = time.tm_gmtoff;
        const std::int64_t seconds = ::timegm(&time) - offset;
        // timegm moves 30 February into March.
        if (time.tm_mday == day) return seconds * 1000;
    }
    return std::nullopt;
}

Channels::Channels(const Strings& places, ChannelOptions options)
    : sources_(channel_sources(places)), store_(options) {}

bool Channels::has_conda() const {
    return std::ranges::count(sources_, ChannelSource::Kind::Apt, &ChannelSource::kind) <
           std::ssize(sources_);
}

bool Channels::has_apt() const {
    return std::ranges::count(sources_, ChannelSource::Kind::Apt, &ChannelSource::kind) > 0;
}

Feasibility& Channels::conda(const Platform& platform) {
    const std::string subdir = platform.str();
    if (const auto found = conda_.find(subdir); found != conda_.end()) return found->second;
    return conda_.try_emplace(subdir, store_.index(sources_, subdir, Priority::Disabled))
        .first->second;
}

const std::vector<AptPackage>& Channels::apt_packages(const std::string& place) {
    if (const auto found = apt_.find(place); found != apt_.end()) return found->second;
    std::vector<AptPackage> packages;
    const auto read = [&](const IndexSource& source) {
        packages = read_apt_packages(source.path, source.shown);
    };
    if (!store_.downloads.read({place}, read)) throw store_.downloads.not_found(place);
    if (store_.options.as_of) {
        store_.downloads.warn({"channel-has-no-dates", Severity::Warning,
                               fmt::format("--as-of hides nothing in {}: an apt index has no dates",
                                           shown_url(place))});
    }
    return apt_[place] = std::move(packages);
}

Strings Channels::apt_versions(std::string_view name, const Platform& platform) {
    Strings versions;
    for (const ChannelSource& source : sources_) {
        if (source.kind != ChannelSource::Kind::Apt) continue;
        for (const AptPackage& package : apt_packages(source.place)) {
            if (package.name == name && suits_apt_architecture(package.architecture, platform)) {
                add_once(versions, package.version);
            }
        }
    }
    std::ranges::stable_sort(versions, [](const std::string& left, const std::string& right) {
        return compare_debian_versions(left.c_str(), right.c_str()) > 0;
    });
    return versions;
}

}  // namespace varsolve
