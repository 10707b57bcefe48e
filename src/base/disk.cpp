#include "base/disk.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "base/error.hpp"
#include "base/limits.hpp"

namespace varsolve {
namespace {

Error disk_error(std::string_view action, const std::string& path,
                 std::error_code cause = {errno, std::generic_category()}) {
    return bad_call(fmt::format("cannot {} {}: {}", action, path, cause.message()));
}

/// Root may write anything, so the mode is asked as well as the system.
void refuse_read_only(const fs::path& path, std::string_view action, const fs::path& target) {
    struct stat status {};
    if (::lstat(path.c_str(), &status) != 0 || S_ISLNK(status.st_mode)) return;
    if ((status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0) {
        throw bad_call(fmt::format("cannot {} {}: {} is read-only", action, target.string(),
                                   path == target ? "it" : "its folder"),
                       "no file was changed; `chmod u+w` allows it");
    }
    if (::faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0) {
        throw disk_error(action, target.string());
    }
}

/// A rename or an unlink would get past a read-only file, and asks only its folder.
void refuse_read_only(const DiskWrite& write) {
    const std::string_view action = write.bytes ? "write" : "delete";
    refuse_read_only(write.path, action, write.path);
    std::error_code ignored;
    fs::path folder = fs::absolute(write.path).parent_path();
    while (folder.has_relative_path() && !fs::exists(folder, ignored))
        folder = folder.parent_path();
    refuse_read_only(folder / ".", action, write.path);
}

/// The owner comes first, since a change of owner clears some bits of the mode.
void copy_owner_and_mode(const fs::path& target, int descriptor) {
    struct stat old {};
    struct stat made {};
    if (::stat(target.c_str(), &old) != 0 || ::fstat(descriptor, &made) != 0) return;
    if ((old.st_uid != made.st_uid || old.st_gid != made.st_gid) &&
        ::fchown(descriptor, old.st_uid, old.st_gid) != 0) {
        throw disk_error("keep the owner and group of", target.string());
    }
    if (old.st_mode != made.st_mode && ::fchmod(descriptor, old.st_mode & ALLPERMS) != 0) {
        throw disk_error("keep the mode of", target.string());
    }
}

/// New files that wait beside their targets. Those that were not renamed go when this does.
class StagedFiles {
public:
    StagedFiles() = default;
    StagedFiles(const StagedFiles&) = delete;
    ~StagedFiles() {
        for (const auto& [staged, target] : files_) ::unlink(staged.c_str());
    }

    void add(const fs::path& target, const std::string& bytes) {
        std::error_code error;
        if (target.has_parent_path()) fs::create_directories(target.parent_path(), error);
        if (error) throw disk_error("write", target.string(), error);
        static std::atomic<std::size_t> count;
        const fs::path staged =
            target.parent_path() / fmt::format(".varsolve-{}-{}.tmp", ::getpid(), count++);
        ::unlink(staged.c_str());
        const OpenFile file(std::fopen(staged.c_str(), "wbx"));
        if (!file) throw disk_error("write", target.string());
        files_.emplace_back(staged, target);
        copy_owner_and_mode(target, ::fileno(file.get()));
        if (std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
            std::fflush(file.get()) != 0 || ::fsync(::fileno(file.get())) != 0) {
            throw disk_error("write", target.string());
        }
    }

    void rename_all() {
        for (const auto& [staged, target] : files_) {
            if (std::rename(staged.c_str(), target.c_str()) != 0) {
                throw disk_error("write", target.string());
            }
        }
        files_.clear();
    }

private:
    std::vector<std::pair<fs::path, fs::path>> files_;
};

}  // namespace

bool is_file_at(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

std::string file_stamp(const fs::path& path) {
    std::error_code error;
    const auto size = fs::file_size(path, error);
    if (error) return {};
    const auto changed = fs::last_write_time(path, error).time_since_epoch();
    return fmt::format("{} {}", size, std::chrono::nanoseconds(changed).count());
}

FilePtr read_source(const fs::path& path, std::string shown, Owner owner) {
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0) throw disk_error("read", shown);
    if (!S_ISREG(status.st_mode)) throw bad_call(fmt::format("{} is not a regular file", shown));
    if (static_cast<std::size_t>(status.st_size) > limits::kFileBytes) {
        const FilePtr unread = SourceFile::make(shown, "", owner);
        throw past_limit(Span{unread.get()}, fmt::format("{} is larger than the limit of {} MiB",
                                                         shown, limits::kFileBytes >> 20));
    }
    const OpenFile file(std::fopen(path.c_str(), "rb"));
    if (!file) throw disk_error("read", shown);
    std::string bytes(status.st_size, '\0');
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
    if (std::ferror(file.get()) != 0) throw disk_error("read", shown);
    return SourceFile::make(std::move(shown), std::move(bytes), owner);
}

FilePtr read_source(const fs::path& path) { return read_source(path, path.string()); }

void write_atomically(const std::vector<DiskWrite>& writes) {
    for (const DiskWrite& write : writes) refuse_read_only(write);
    StagedFiles staged;
    for (const DiskWrite& write : writes) {
        if (write.bytes) staged.add(write.path, *write.bytes);
    }
    staged.rename_all();
    for (const DiskWrite& write : writes) {
        if (!write.bytes && ::unlink(write.path.c_str()) != 0 && errno != ENOENT) {
            throw disk_error("delete", write.path.string());
        }
    }
}

std::optional<std::string> environment_variable(const char* name) {
    const char* value = std::getenv(name);
    if (value == nullptr || *value == '\0') return std::nullopt;
    return value;
}

fs::path user_cache_folder() {
    if (const auto folder = environment_variable("XDG_CACHE_HOME")) return *folder;
    return fs::path(environment_variable("HOME").value_or(".")) / ".cache";
}

}  // namespace varsolve
