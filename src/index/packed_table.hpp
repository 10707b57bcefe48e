#pragma once

#include <cstdint>
#include <mutex>

#include "base/disk.hpp"

namespace varsolve {

/// An index on disk.
struct IndexSource {
    fs::path path;
    /// Its name in messages.
    std::string shown;
    /// Where its PackedTable may be kept.
    fs::path table;
};

void put_number(std::string& out, std::uint64_t number);
void put_text(std::string& out, std::string_view text);

/// Reads back what those two wrote. Past the end it gives zeros and empty texts.
struct Unpacker {
    std::string_view rest;

    std::uint64_t number();
    std::string_view text();
};

/// What an index says of each name, in a form that is read without parsing the rest. That of a
/// large index is kept on disk, and made again when the index changes or the table is damaged.
/// Threads may share it.
class PackedTable {
public:
    using Add = std::function<void(std::string_view name, std::string_view bytes)>;
    /// Parses the index, and adds each name once, in order. Throws Error.
    using Packer = void (*)(const IndexSource&, const Add&);

    PackedTable(IndexSource source, Packer packer);

    std::size_t size() const { return entries_.size(); }
    /// Empty if there is no such name.
    std::vector<char> find(std::string_view name) const;

private:
    struct Entry {
        std::string_view name;
        std::uint64_t offset;
        std::uint64_t size;
        std::uint64_t checksum;
    };

    void pack() const;
    bool read_directory() const;
    /// Empty if the table ends before.
    std::vector<char> read(std::uint64_t offset, std::uint64_t size) const;

    IndexSource source_;
    Packer packer_;
    mutable std::mutex mutex_;
    /// The table is in the file if that is open, and else in `memory_`.
    mutable OpenFile file_;
    mutable std::string memory_;
    mutable std::uint64_t size_ = 0;
    mutable std::vector<char> directory_;
    mutable std::vector<Entry> entries_;
};

}  // namespace varsolve
