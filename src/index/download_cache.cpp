#include "index/download_cache.hpp"

#include <sha2.h>

#include "index/download.hpp"

namespace varsolve {
namespace {

fs::path table_beside(const fs::path& cached) { return cached.string() + ".table"; }

/// Brings the first URL that exists into the cache, and reads it. `is_denied` is of the last tried.
bool read_download(const Strings& urls, const DownloadCache::Reader& reader, bool& is_denied) {
    for (const std::string& url : urls) {
        const fs::path file = cache_file(url);
        const auto read = [&](const fs::path& path) {
            reader({path, shown_url(url), table_beside(file)});
        };
        if (!download(url, file,
                      {.check = read, .is_optional = url != urls.back(), .is_denied = &is_denied}))
            continue;
        for (const std::string& other : urls) {
            if (other != url) forget_download(cache_file(other));
        }
        try {
            read(file);
        } catch (const Error&) {
            forget_download(file);
            if (!download(url, file, {.check = read})) return false;
            read(file);
        }
        return true;
    }
    return false;
}

/// Throws Error if the copy is damaged.
bool read_cached(const Strings& urls, const DownloadCache::Reader& reader) {
    for (const std::string& url : urls) {
        const fs::path file = cache_file(url);
        if (!is_file_at(file)) continue;
        try {
            if (!is_whole_download(file)) throw bad_call("it is cut off");
            reader({file, shown_url(url), table_beside(file)});
        } catch (const Error&) {
            throw bad_call(fmt::format("the cached copy of {} is damaged", shown_url(url)),
                           "run once without --offline to download it again");
        }
        return true;
    }
    return false;
}

}  // namespace

fs::path cache_file(const std::string& place) {
    char digest[SHA256_DIGEST_STRING_LENGTH];
    SHA256Data(reinterpret_cast<const std::uint8_t*>(place.data()), place.size(), digest);
    return user_cache_folder() / "varsolve" / "channels" /
           fmt::format("{:.24}-{}", digest, last_part(shown_url(place)));
}

bool DownloadCache::read(const Strings& spellings, const Reader& reader) {
    if (!is_url(spellings.front())) {
        const auto found = std::ranges::find_if(spellings, is_file_at);
        if (found == spellings.end()) return false;
        reader({*found, *found, table_beside(cache_file(fs::absolute(*found)))});
        return true;
    }
    if (offline_) return read_cached(spellings, reader);
    const auto is_cached = [](const std::string& url) { return is_file_at(cache_file(url)); };
    try {
        bool is_denied = false;
        if (read_download(spellings, reader, is_denied)) return true;
        if (std::ranges::any_of(spellings, is_cached)) throw not_found(spellings.back());
        if (is_denied && last_part(spellings.back()) == "repodata.json") {
            warn({"channel-unknown", Severity::Note,
                  fmt::format("the server denies access to {} (403), so it counts as empty",
                              shown_url(spellings.back()))});
        }
        return false;
    } catch (const Error& error) {
        try {
            if (!read_cached(spellings, reader)) throw;
        } catch (const Error&) {
            throw error;
        }
        warn({"channel-stale", Severity::Warning,
              std::string(error.what()) + "; the cached copy is used"});
        return true;
    }
}

Error DownloadCache::not_found(const std::string& place) const {
    if (offline_) {
        return bad_call(fmt::format("{} is not in the cache", shown_url(place)),
                        "run once without --offline to download it");
    }
    return bad_call(
        fmt::format("cannot download {}: the server has no such file (404), or denies "
                    "access to it (403)",
                    shown_url(place)));
}

void DownloadCache::warn(Finding finding) {
    const std::lock_guard lock(mutex_);
    warnings_.push_back(std::move(finding));
    std::ranges::sort(warnings_, {}, &Finding::message);
}

std::vector<Finding> DownloadCache::warnings() const {
    const std::lock_guard lock(mutex_);
    return warnings_;
}

Strings json_spellings(const std::string& folder, std::string_view name) {
    const std::string plain = place_below(folder, fmt::format("{}.json", name));
    const std::string packed = place_below(folder, fmt::format("{}.json.zst", name));
    return is_url(folder) ? Strings{packed, plain} : Strings{plain, packed};
}

}  // namespace varsolve
