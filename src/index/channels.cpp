#include "index/channels.hpp"

#include <sha2.h>

#include <ctime>

#include "index/repodata.hpp"
#include "index/solv_pool.hpp"

namespace varsolve {
namespace {

bool is_file_at(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

/// The last part of a path or URL.
std::string index_name(const std::string& place) {
    return fs::path(is_url(place) ? shown_url(place) : place).filename().string();
}

bool names_repodata(const std::string& place) {
    const std::string name = index_name(place);
    return name.ends_with(".json") || has_text(name, ".json.");
}

/// A download is best packed; a local file is quickest plain.
Strings repodata_spellings(const std::string& folder) {
    const std::string plain = folder + "/repodata.json";
    return is_url(folder) ? Strings{plain + ".zst", plain} : Strings{plain, plain + ".zst"};
}

bool holds_repodata(const std::string& folder) {
    return std::ranges::any_of(repodata_spellings(folder), is_file_at);
}

fs::path cache_file(const std::string& url) {
    char digest[SHA256_DIGEST_STRING_LENGTH];
    SHA256Data(reinterpret_cast<const std::uint8_t*>(url.data()), url.size(), digest);
    return user_cache_folder() / "varsolve" / "channels" /
           fmt::format("{:.24}-{}", digest, index_name(url));
}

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

Channels::Channels(const Strings& places, ChannelOptions options) : options_(options) {
    for (const std::string& place : places) sources_.push_back(classify(place));
}

Channels::Source Channels::classify(std::string place) {
    using Kind = Source::Kind;
    if (place.starts_with("file://")) place.erase(0, 7);
    while (place.size() > 1 && place.ends_with('/')) place.pop_back();
    if (is_url(place)) {
        if (index_name(place).starts_with("Packages")) return {Kind::Apt, place};
        return {names_repodata(place) ? Kind::Repodata : Kind::Channel, place};
    }
    if (is_file_at(place)) return {names_repodata(place) ? Kind::Repodata : Kind::Apt, place};

    const auto has_subdir = [&](const Platform& platform) {
        return holds_repodata(place + "/" + platform.str());
    };
    if (holds_repodata(place + "/noarch") || std::ranges::any_of(Platform::known(), has_subdir)) {
        return {Kind::Channel, place};
    }
    for (const char* name :
         {"repodata.json", "repodata.json.zst", "Packages", "Packages.gz", "Packages.zst"}) {
        if (is_file_at(place + "/" + name)) return classify(place + "/" + name);
    }
    std::error_code ignored;
    throw bad_call(fmt::format("the channel {} {}", shown_url(place),
                               fs::exists(place, ignored) ? "holds no index" : "does not exist"),
                   "give a folder with SUBDIR/repodata.json, a repodata.json, an apt Packages "
                   "file, or the full URL of one of these; no host is built in");
}

bool Channels::has_conda() const {
    return std::ranges::any_of(
        sources_, [](const Source& source) { return source.kind != Source::Kind::Apt; });
}

bool Channels::has_apt() const {
    return std::ranges::find(sources_, Source::Kind::Apt, &Source::kind) != sources_.end();
}

Feasibility& Channels::conda(const Platform& platform) {
    const std::string subdir = platform.str();
    if (const auto found = conda_.find(subdir); found != conda_.end()) return found->second;
    std::vector<RepodataPtr> files;
    for (const Source& source : sources_) {
        for (const RepodataPtr& file : files_of(source, subdir)) add_once(files, file);
    }
    return conda_.try_emplace(subdir, PackageIndex(subdir, std::move(files), options_.as_of))
        .first->second;
}

std::vector<Channels::RepodataPtr> Channels::files_of(const Source& source,
                                                      const std::string& subdir) {
    std::vector<RepodataPtr> files;
    if (source.kind == Source::Kind::Repodata) {
        const RepodataPtr file = repodata({source.place});
        if (!file) throw not_found(source.place);
        if (is_one_of(file->subdir(), {"", "noarch", subdir})) files.push_back(file);
    } else if (source.kind == Source::Kind::Channel) {
        for (const std::string& part : {subdir, std::string("noarch")}) {
            if (auto file = repodata(repodata_spellings(source.place + "/" + part))) {
                files.push_back(std::move(file));
            }
        }
        if (files.empty() && is_url(source.place)) {
            throw not_found(source.place + "/" + subdir + "/repodata.json");
        }
    }
    return files;
}

Strings Channels::apt_versions(std::string_view name, const Platform& platform) {
    Strings versions;
    for (const Source& source : sources_) {
        if (source.kind != Source::Kind::Apt) continue;
        if (!apt_.contains(source.place)) {
            const auto file = locate({source.place});
            if (!file) throw not_found(source.place);
            apt_[source.place] = read_apt_packages(*file, shown_url(source.place));
            if (options_.as_of) {
                warnings_.push_back(
                    {"channel-has-no-dates", Severity::Warning,
                     fmt::format("--as-of hides nothing in {}: an apt index has no dates",
                                 shown_url(source.place))});
            }
        }
        for (const AptPackage& package : apt_[source.place]) {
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

Channels::RepodataPtr Channels::repodata(const Strings& spellings) {
    const std::string& first = spellings.front();
    if (const auto found = repodata_.find(first); found != repodata_.end()) return found->second;
    RepodataPtr opened;
    if (const auto file = locate(spellings)) {
        opened = std::make_shared<Repodata>(*file, file->string());
    }
    return repodata_[first] = opened;
}

std::optional<fs::path> Channels::locate(const Strings& spellings) {
    const bool remote = is_url(spellings.front());
    std::optional<fs::path> at_hand;
    for (const std::string& spelling : spellings) {
        const fs::path file = remote ? cache_file(spelling) : fs::path(spelling);
        if (!at_hand && is_file_at(file)) at_hand = file;
    }
    if (!remote || options_.offline) return at_hand;
    try {
        if (auto file = fetch(spellings)) return file;
        if (at_hand) throw not_found(spellings.back());
    } catch (const Error& error) {
        if (!at_hand) throw;
        warnings_.push_back({"channel-stale", Severity::Warning,
                             std::string(error.what()) + "; the cached copy is used"});
    }
    return at_hand;
}

std::optional<fs::path> Channels::fetch(const Strings& urls) {
    for (const std::string& url : urls) {
        const auto check = [&](const fs::path& file) {
            if (names_repodata(url)) return Repodata(file, shown_url(url)).verify();
            read_apt_packages(file, shown_url(url));
        };
        if (!download(url, cache_file(url), {.check = check})) continue;
        for (const std::string& other : urls) {
            std::error_code ignored;
            if (other != url) fs::remove(cache_file(other), ignored);
        }
        return cache_file(url);
    }
    return std::nullopt;
}

Error Channels::not_found(const std::string& place) const {
    if (options_.offline) {
        return bad_call(fmt::format("{} is not in the cache", shown_url(place)),
                        "run once without --offline to download it");
    }
    return bad_call(
        fmt::format("cannot download {}: the server has no such file (404), or denies "
                    "access to it (403)",
                    shown_url(place)));
}

}  // namespace varsolve
