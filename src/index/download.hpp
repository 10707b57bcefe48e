#pragma once

#include <cstdint>
#include <functional>

#include "base/disk.hpp"
#include "index/url.hpp"

namespace varsolve {

struct DownloadOptions {
    std::uint64_t max_bytes = std::uint64_t{2} << 30;
    /// Looks at the whole new file before it takes the old one's place, and throws Error to refuse.
    std::function<void(const fs::path&)> check;
    /// Whether the file has another spelling, so that any 4xx means that there is no such file.
    bool is_optional = false;
    /// If given, it is told whether the answer was 403.
    bool* is_denied = nullptr;
};

/// Fetches an http, https or file URL into `file`, unless that has not changed. A busy server and a
/// broken connection are tried again, after longer and longer waits. False if the server has no
/// such file: 404, 410, or the 403 of an object store. Any other failure throws Error and leaves
/// `file` as it was.
bool download(const std::string& url, const fs::path& file, const DownloadOptions& options);

/// Whether the file is there, with the size that it had when it was downloaded.
bool is_whole_download(const fs::path& file);

/// Deletes the file and what is kept beside it.
void forget_download(const fs::path& file);

}  // namespace varsolve
