#pragma once

#include <chrono>
#include <cstdint>
#include <functional>

#include "base/disk.hpp"

namespace varsolve {

struct DownloadOptions {
    /// How long the server may stay silent, while connecting or later. By default
    /// $VARSOLVE_TIMEOUT seconds, or else 30.
    std::optional<std::chrono::seconds> timeout;
    std::uint64_t max_bytes = std::uint64_t{2} << 30;
    /// Looks at the whole new file before it takes the old one's place, and throws Error to refuse.
    std::function<void(const fs::path&)> check;
};

enum class Downloaded {
    Fresh,
    /// The server confirmed the ETag of the file that is there.
    Unchanged,
    /// The server has no such file: 404, 410, or the 403 of an object store.
    Missing,
};

/// Fetches an http, https or file URL into `file`, whose ETag is kept beside it. A progress bar
/// goes to stderr if that is a terminal. Any other outcome throws Error and leaves `file` as it
/// was.
Downloaded download(const std::string& url, const fs::path& file,
                    const DownloadOptions& options = {});

bool is_url(std::string_view text);

/// `url` for a message: without its password, channel token and query.
std::string shown_url(std::string_view url);

}  // namespace varsolve
