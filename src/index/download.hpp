#pragma once

#include <cstdint>
#include <functional>

#include "base/disk.hpp"

namespace varsolve {

struct DownloadOptions {
    std::uint64_t max_bytes = std::uint64_t{2} << 30;
    /// Looks at the whole new file before it takes the old one's place, and throws Error to refuse.
    std::function<void(const fs::path&)> check;
};

/// Fetches an http, https or file URL into `file`, unless the server confirms the ETag that is kept
/// beside it. False if the server has no such file: 404, 410, or the 403 of an object store. Any
/// other failure throws Error and leaves `file` as it was. A progress bar goes to stderr if that is
/// a terminal.
bool download(const std::string& url, const fs::path& file, const DownloadOptions& options);

bool is_url(std::string_view text);

/// `url` for a message: without its password, channel token and query.
std::string shown_url(std::string_view url);

}  // namespace varsolve
