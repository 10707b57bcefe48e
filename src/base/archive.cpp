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
    decltype(&archive_read_open_memory) open_memory = library["archive_read_open_memory"];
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
    explicit ArchiveReader(std::string shown) : shown_(std::move(shown)) {
        library_.allow_filters(archive_.get());
        library_.allow_tar(archive_.get());
        library_.allow_zip(archive_.get());
    }

    void open(const fs::path& file) {
        if (library_.open(archive_.get(), file.c_str(), kBlock) != ARCHIVE_OK) throw unreadable();
    }

    /// The bytes must outlive the reader.
    void open_memory(const std::string& bytes) {
        if (library_.open_memory(archive_.get(), bytes.data(), bytes.size()) != ARCHIVE_OK)
            throw unreadable();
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
        return fs::path(name != nullptr ? name : "");
    }

    void refuse_escape(const fs::path& path) const {
        const char* symlink = library_.symlink(entry_);
        const char* hardlink = library_.hardlink(entry_);
        if (leaves_folder(path) || (hardlink != nullptr && leaves_folder(hardlink)) ||
            (symlink != nullptr && leaves_folder(path.parent_path() / symlink))) {
            throw refused(fmt::format("its entry {} leads out of the folder", path.string()));
        }
    }

    /// The current entry's content, which must be a plain file's.
    std::string content(const fs::path& path, std::size_t limit = limits::kFileBytes) {
        if (library_.type(entry_) != AE_IFREG || library_.hardlink(entry_) != nullptr) {
            throw refused(fmt::format("its entry {} is not a plain file", path.string()));
        }
        std::string bytes;
        for (std::string_view block = read_block(); !block.empty(); block = read_block()) {
            if (bytes.append(block).size() > limit) {
                throw too_large(fmt::format("{} MiB for {}", limit >> 20, path.string()));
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
    ArchiveReader reader(shown);
    reader.open(archive);
    while (const auto entry = reader.next()) {
        reader.refuse_escape(*entry);
        if (const fs::path path = entry->lexically_normal(); wanted(path)) {
            files[path.string()] = reader.content(path);
        } else {
            reader.skip();
        }
    }
    return files;
}

ArchiveFiles read_package_info(const fs::path& package, const std::string& shown,
                               const Strings& wanted) {
    ArchiveFiles files;
    const auto take = [&](ArchiveReader& reader, const fs::path& entry) {
        const std::string path = entry.lexically_normal().string();
        if (contains(wanted, path)) files[path] = reader.content(path);
    };
    ArchiveReader outer(shown);
    outer.open(package);
    while (const auto entry = outer.next()) {
        take(outer, *entry);
        if (!entry->string().starts_with("info-") || entry->extension() != ".zst") continue;
        const std::string packed = outer.content(*entry, limits::kArchiveBytes);
        ArchiveReader inner(shown);
        inner.open_memory(packed);
        while (const auto file = inner.next()) take(inner, *file);
        break;
    }
    return files;
}

}  // namespace varsolve
