#pragma once

#include <mutex>

#include "base/error.hpp"
#include "index/packed_table.hpp"

namespace varsolve {

/// Where a file about `place` is kept in the user's cache.
fs::path cache_file(const std::string& place);

/// Gets the indexes of channels, local or downloaded. Threads may share it, for different indexes.
class DownloadCache {
public:
    /// Reads an index, and throws Error if it is none.
    using Reader = std::function<void(const IndexSource&)>;

    /// With `offline`, a URL is answered from the cache alone.
    explicit DownloadCache(bool offline) : offline_(offline) {}

    bool is_offline() const { return offline_; }
    /// Reads the first of the spellings that exists; false if none does. `read` may be called more
    /// than once, and its last call counts. A damaged copy is downloaded again, and a failed
    /// download falls back on the cached copy.
    bool read(const Strings& spellings, const Reader& reader);
    Error not_found(const std::string& place) const;

    void warn(Finding finding);
    /// Such as one for each failed download that the cache stood in for.
    std::vector<Finding> warnings() const;

private:
    bool offline_;
    mutable std::mutex mutex_;
    std::vector<Finding> warnings_;
};

/// NAME.json and NAME.json.zst in a folder. A download is best packed; a local file is quickest
/// plain.
Strings json_spellings(const std::string& folder, std::string_view name);

}  // namespace varsolve
