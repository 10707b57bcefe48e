#include "cli/pinning_age.hpp"

#include <mutex>

#include "feedstock/pinning.hpp"

namespace varsolve {
namespace {

/// Asks once for each place, since a whole fleet may share one.
std::optional<Moment> moment_of_pinning(const std::string& place) {
    static std::mutex mutex;
    static std::map<std::string, std::optional<Moment>> known;
    const std::lock_guard lock(mutex);
    const auto [entry, is_new] = known.try_emplace(place);
    if (is_new && !place.empty()) {
        if (const auto origin = pinning_origin(place)) entry->second = origin->date;
    }
    return entry->second;
}

std::size_t days_since(Moment moment) {
    constexpr Moment kDay = 86'400;
    return std::max<Moment>(present_moment() - moment, 0) / kDay;
}

}  // namespace

std::string pinning_date(const std::string& place) {
    const auto date = moment_of_pinning(place);
    return date ? moment_text(*date) : "";
}

std::string pinning_age(const std::string& place) {
    const auto downloaded = download_moment(place);
    Strings parts;
    if (const auto date = moment_of_pinning(place)) {
        parts.push_back(
            fmt::format("of {}, {} old", day_text(*date), counted(days_since(*date), "day")));
    } else if (place == find_installed_pinning()) {
        parts.emplace_back("of unknown age");
    }
    if (downloaded) {
        const std::size_t days = days_since(*downloaded);
        parts.push_back("downloaded " + (days > 0 ? counted(days, "day") + " ago" : "today"));
    }
    return join(parts, "; ");
}

}  // namespace varsolve
