#pragma once

#include "base/disk.hpp"

namespace varsolve {

/// The bytes of an index, which may be far larger than the memory that we want to use. A `.zst` or
/// `.gz` file is unpacked into a temporary file first.
class IndexFile {
public:
    /// `shown` is its name in messages. Throws Error if it is unreadable, cut off or past the
    /// limit.
    IndexFile(const fs::path& path, std::string shown);
    IndexFile(const IndexFile&) = delete;
    ~IndexFile();

    const std::string& shown() const { return shown_; }
    /// The whole file, mapped. What is read from it counts as our memory until `release`.
    std::string_view bytes() const { return bytes_; }
    void release() const;
    /// Copies a part of the file without mapping it in.
    void read(std::size_t offset, std::size_t size, char* out) const;

private:
    void unpack_zstd(std::FILE* packed);
    void unpack_gzip(const fs::path& path);
    void append(const char* data, std::size_t size);
    [[noreturn]] void fail(std::string_view cause) const;

    std::string shown_;
    OpenFile file_;
    std::string_view bytes_;
};

}  // namespace varsolve
