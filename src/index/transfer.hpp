#pragma once

#include <cstdint>

#include "base/disk.hpp"
#include "base/error.hpp"

namespace varsolve {

/// How one HTTP request ended.
struct Reply {
    /// 0 if no whole answer came.
    long status = 0;
    /// Why it is no 200 or 304.
    std::string failure;
    /// Whether the same request may succeed later.
    bool is_passing = false;
    /// The seconds that the server asks us to wait; 0 if it does not.
    long retry_after = 0;
    /// The header that asks for the body only if it has changed; may be empty.
    std::string condition;
};

/// Makes one request, with conda's settings for proxies and certificates and the user's .netrc, and
/// writes the body to `out`. `condition` is that of an earlier reply. A progress bar goes to stderr
/// if that is a terminal. Throws Error if libcurl is not installed.
Reply transfer(const std::string& url, const std::string& condition, std::FILE* out,
               std::uint64_t max_bytes);

/// The path that a file URL names.
fs::path path_of_file_url(std::string_view url);

}  // namespace varsolve
