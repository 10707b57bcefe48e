#include "index/packed_table.hpp"

#include <unistd.h>
#include <zlib.h>

#include "base/error.hpp"

// A table is the bytes of each name, then the directory, then a trailer of fixed size with the
// directory's place and checksum. The directory starts with the stamp of the index.
namespace varsolve {
namespace {

/// Changes whenever a packer writes something else.
constexpr std::string_view kTableFormat = "varsolve table 1";
constexpr std::size_t kTrailerBytes = 24;
/// A smaller table is made in less time than a user notices, and is not worth a file.
constexpr std::size_t kKeptBytes = std::size_t{128} << 10;

std::uint64_t checksum_of(std::string_view bytes) {
    return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

std::string_view view_of(const std::vector<char>& bytes) { return {bytes.data(), bytes.size()}; }

std::string table_stamp(const fs::path& index) {
    return fmt::format("{} {}", kTableFormat, file_stamp(index));
}

}  // namespace

void put_number(std::string& out, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) out += static_cast<char>(number | 0x80);
    out += static_cast<char>(number);
}

void put_text(std::string& out, std::string_view text) {
    put_number(out, text.size());
    out += text;
}

std::uint64_t Unpacker::number() {
    std::uint64_t number = 0;
    for (int shift = 0; !rest.empty() && shift < 64; shift += 7) {
        const auto byte = static_cast<unsigned char>(rest.front());
        rest.remove_prefix(1);
        number |= std::uint64_t{byte & 0x7fU} << shift;
        if (byte < 0x80) break;
    }
    return number;
}

std::string_view Unpacker::text() {
    const std::uint64_t size = number();
    const std::string_view text = rest.substr(0, size);
    rest.remove_prefix(text.size());
    return text;
}

PackedTable::PackedTable(IndexSource source, Packer packer)
    : source_(std::move(source)), packer_(packer), file_(std::fopen(source_.table.c_str(), "rb")) {
    if (!file_ || !read_directory()) pack();
}

void PackedTable::pack() const {
    std::string directory;
    put_text(directory, table_stamp(source_.path));
    std::string bytes;
    packer_(source_, [&](std::string_view name, std::string_view packed) {
        put_text(directory, name);
        put_number(directory, packed.size());
        put_number(directory, checksum_of(packed));
        bytes += packed;
    });
    std::string trailer;
    put_number(trailer, bytes.size());
    put_number(trailer, checksum_of(directory));
    trailer.resize(kTrailerBytes);
    std::vector<DiskWrite> writes(1, {source_.table});
    std::string& table = writes[0].bytes.emplace(std::move(bytes.append(directory) += trailer));
    file_.reset();
    try {
        if (table.size() >= kKeptBytes) {
            write_atomically(writes);
            file_.reset(std::fopen(source_.table.c_str(), "rb"));
            if (file_ && read_directory()) return;
        }
    } catch (const Error&) {
        // With a cache that cannot be written, each run makes the table again.
    }
    file_.reset();
    memory_ = std::move(table);
    if (!read_directory())
        throw bad_call(fmt::format("{} changed while it was being read", source_.shown));
}

bool PackedTable::read_directory() const {
    size_ =
        file_ ? std::max<off_t>(::lseek(::fileno(file_.get()), 0, SEEK_END), 0) : memory_.size();
    if (size_ < kTrailerBytes) return false;
    const std::vector<char> last = read(size_ - kTrailerBytes, kTrailerBytes);
    Unpacker trailer{view_of(last)};
    const std::uint64_t start = trailer.number();
    if (start > size_ - kTrailerBytes) return false;
    entries_.clear();
    directory_ = read(start, size_ - kTrailerBytes - start);
    Unpacker directory{view_of(directory_)};
    if (checksum_of(directory.rest) != trailer.number() ||
        directory.text() != table_stamp(source_.path))
        return false;
    for (std::uint64_t offset = 0; !directory.rest.empty(); offset += entries_.back().size)
        entries_.push_back({directory.text(), offset, directory.number(), directory.number()});
    return true;
}

std::vector<char> PackedTable::read(std::uint64_t offset, std::uint64_t size) const {
    if (offset > size_ || size > size_ - offset) return {};
    if (!file_) return {memory_.data() + offset, memory_.data() + offset + size};
    std::vector<char> bytes(size);
    const auto got = ::pread(::fileno(file_.get()), bytes.data(), size, static_cast<off_t>(offset));
    bytes.resize(std::max<ssize_t>(got, 0));
    return bytes;
}

std::vector<char> PackedTable::find(std::string_view name) const {
    const std::lock_guard lock(mutex_);
    for (const bool is_made_again : {false, true}) {
        if (is_made_again) pack();
        const auto found = std::ranges::lower_bound(entries_, name, {}, &Entry::name);
        if (found == entries_.end() || found->name != name) return {};
        std::vector<char> bytes = read(found->offset, found->size);
        if (checksum_of(view_of(bytes)) == found->checksum) return bytes;
    }
    throw bad_call(fmt::format("cannot read {}", source_.table.string()));
}

}  // namespace varsolve
