#include "base/disk.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <array>
#include <memory>

#include "base/limits.hpp"
#include "base/shared_library.hpp"

namespace varsolve {
namespace {

struct ArchiveLibrary {
    const SharedLibrary library{"libarchive.so.13", "an archive needs libarchive",
                                "install libarchive (Debian: libarchive13)"};
    decltype(&archive_read_new) create = library["archive_read_new"];
    decltype(&archive_read_free) destroy = library["archive_read_free"];
    decltype(&archive_read_support_filter_all) allow_filters =
        library["archive_read_support_filter_all"];
    decltype(&archive_read_support_format_tar) allow_tar =
        library["archive_read_support_format_tar"];
    decltype(&archive_read_support_format_zip) allow_zip =
        library["archive_read_support_format_zip"];
    decltype(&archive_read_open_filename) open = library["archive_read_open_filename"];
    decltype(&archive_read_next_header) next = library["archive_read_next_header"];
    decltype(&archive_read_data) read = library["archive_read_data"];
    decltype(&archive_error_string) error = library["archive_error_string"];
    decltype(&archive_entry_pathname) path = library["archive_entry_pathname"];
    decltype(&archive_entry_filetype) type = library["archive_entry_filetype"];
    decltype(&archive_entry_symlink) symlink = library["archive_entry_symlink"];
    decltype(&archive_entry_hardlink) hardlink = library["archive_entry_hardlink"];
};

bool leaves_folder(const fs::path& path) {
    const fs::path normal = path.lexically_normal();
    return normal.is_absolute() || (!normal.empty() && *normal.begin() == "..");
}

class ArchiveReader {
public:
    ArchiveReader(const fs::path& file, std::string shown) : shown_(std::move(shown)) {
        library_.allow_filters(archive_.get());
        library_.allow_tar(archive_.get());
        library_.allow_zip(archive_.get());
        if (library_.open(archive_.get(), file.c_str(), kBlock) != ARCHIVE_OK) throw unreadable();
    }

    /// Moves to the next entry and gives its path; none at the end.
    std::optional<fs::path> next() {
        const int status = library_.next(archive_.get(), &entry_);
        if (status == ARCHIVE_EOF) return std::nullopt;
        if (status < ARCHIVE_WARN) throw unreadable();
        if (++entries_ > limits::kArchiveEntries) {
            throw too_large(fmt::format("{} entries", limits::kArchiveEntries));
        }
        const char* name = library_.path(entry_);
        // A name that the locale cannot spell is not one of ours.
        const fs::path path = name != nullptr ? name : "";
        const char* symlink = library_.symlink(entry_);
        const char* hardlink = library_.hardlink(entry_);
        if (leaves_folder(path) || (hardlink != nullptr && leaves_folder(hardlink)) ||
            (symlink != nullptr && leaves_folder(path.parent_path() / symlink))) {
            throw refused(fmt::format("its entry {} leads out of the folder", path.string()));
        }
        return path.lexically_normal();
    }

    /// The current entry's content, which must be a plain file's.
    std::string content(const fs::path& path) {
        if (library_.type(entry_) != AE_IFREG || library_.hardlink(entry_) != nullptr) {
            throw refused(fmt::format("its entry {} is not a plain file", path.string()));
        }
        std::string bytes;
        for (std::string_view block = read_block(); !block.empty(); block = read_block()) {
            if (bytes.append(block).size() > limits::kFileBytes) {
                throw too_large(
                    fmt::format("{} MiB for {}", limits::kFileBytes >> 20, path.string()));
            }
        }
        return bytes;
    }

    /// Reads past the current entry, so that its bytes count against the limit.
    void skip() {
        while (!read_block().empty()) {
        }
    }

private:
    static constexpr std::size_t kBlock = 1 << 16;

    std::string_view read_block() {
        const auto size = library_.read(archive_.get(), block_.data(), block_.size());
        if (size < 0) throw unreadable();
        if ((bytes_ += size) > limits::kArchiveBytes) {
            throw too_large(fmt::format("{} MiB unpacked", limits::kArchiveBytes >> 20));
        }
        return {block_.data(), static_cast<std::size_t>(size)};
    }

    Error unreadable() const {
        const char* cause = library_.error(archive_.get());
        return bad_call(fmt::format("cannot read {} as a tar or zip archive: {}", shown_,
                                    cause != nullptr ? cause : "it is damaged"));
    }

    Error refused(std::string_view cause) const {
        return bad_call(fmt::format("the archive {} is refused: {}", shown_, cause));
    }

    Error too_large(std::string_view limit) const {
        return past_limit({}, fmt::format("the archive {} passes the limit of {}", shown_, limit));
    }

    const ArchiveLibrary library_;
    const std::unique_ptr<archive, decltype(library_.destroy)> archive_{library_.create(),
                                                                        library_.destroy};
    archive_entry* entry_ = nullptr;
    std::string shown_;
    std::size_t entries_ = 0;
    std::size_t bytes_ = 0;
    std::array<char, kBlock> block_{};
};

}  // namespace

ArchiveFiles read_archive(const fs::path& archive, const std::string& shown,
                          const std::function<bool(const fs::path&)>& wanted) {
    ArchiveFiles files;
    ArchiveReader reader(archive, shown);
    while (const auto path = reader.next()) {
        if (wanted(*path)) {
            files[path->string()] = reader.content(*path);
        } else {
            reader.skip();
        }
    }
    return files;
}

}  // namespace varsolve
