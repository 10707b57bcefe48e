
#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>
#ifndef __APPLE__
#include <sys/syscall.h>
#endif

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "base/error.hpp"
#include "feedstock/pinning.hpp"

namespace varsolve {
namespace {

constexpr std::string_view kPinningConfig = "conda_build_config.yaml";
constexpr const char* kPackageIndex = "info/index.json";

bool could_be_pinning_file(const fs::path& path) {
    return path.filename() == kPinningConfig || path == kPackageIndex ||
           (path.extension() == ".yaml" && path.parent_path().filename() == "migrations");
}

/// The config nearest to the archive's top; a conda package has a copy in info/recipe.
std::optional<fs::path> topmost_config(const ArchiveFiles& files) {
    const auto depth = [](const fs::path& path) { return std::distance(path.begin(), path.end()); };
    std::optional<fs::path> topmost;
    for (const auto& [name, bytes] : files) {
        const fs::path path = name;
        if (path.filename() != kPinningConfig) continue;
        if (!topmost || depth(path) < depth(*topmost)) topmost = path;
    }
    return topmost;
}

/// `git archive`, and so GitHub, starts the tar of a commit with a global header. That has the
/// commit's time, and a comment with its name.
std::optional<Moment> commit_moment(const fs::path& archive) {
    constexpr std::size_t kBlock = 512;
    constexpr std::size_t kTimeAt = 136;
    constexpr std::size_t kKindAt = 156;
    std::array<char, 2 * kBlock + 1> start{};
    const std::unique_ptr<gzFile_s, decltype(&::gzclose)> file(::gzopen(archive.c_str(), "rb"),
                                                               ::gzclose);
    if (!file || ::gzread(file.get(), start.data(), 2 * kBlock) < 0 || start[kKindAt] != 'g' ||
        !has_text(&start[kBlock], " comment=")) {
        return std::nullopt;
    }
    return std::strtoll(&start[kTimeAt], nullptr, 8);
}

/// POSIX has no call that swaps two folders in one step.
bool swap_folders(const fs::path& one, const fs::path& other) {
#ifdef __APPLE__
    return ::renamex_np(one.c_str(), other.c_str(), RENAME_SWAP) == 0;
#else
    // glibc has renameat2 only since 2.28.
    constexpr unsigned kExchange = 2;
    return ::syscall(SYS_renameat2, AT_FDCWD, one.c_str(), AT_FDCWD, other.c_str(), kExchange) == 0;
#endif
}

Error cache_error(const fs::path& folder, std::string_view cause) {
    return bad_call(fmt::format("cannot write {}: {}", folder.string(), cause),
                    "XDG_CACHE_HOME names another cache folder");
}

}  // namespace

ArchiveFiles read_pinning_archive(const fs::path& archive, const std::string& shown) {
    ArchiveFiles files = read_archive(archive, shown, could_be_pinning_file);
    const auto config = topmost_config(files);
    if (!config || trim(files[*config]).empty()) {
        throw bad_call(fmt::format("the archive {} holds no {}", shown, kPinningConfig),
                       "name a source archive of the pinning feedstock");
    }
    ArchiveFiles pinning{{std::string(kPinningConfig), files[*config]}};
    for (const auto& [name, bytes] : files) {
        const fs::path path = fs::path(name).lexically_relative(config->parent_path());
        if (contains(kMigrationFolders, path.parent_path().string())) {
            pinning["migrations/" + path.filename().string()] = bytes;
        }
    }
    auto date = package_moment(files[kPackageIndex]);
    if (!date) date = commit_moment(archive);
    if (date) pinning[kPinningDateFile] = version_of_moment(*date) + "\n";
    return pinning;
}

PinningUpdate::PinningUpdate() {
    const fs::path cache = pinning_cache_folder();
    std::error_code error;
    fs::create_directories(cache.parent_path(), error);
    if (error) throw cache_error(cache, error.message());
    std::string name = cache.string() + "-update-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) throw cache_error(cache, std::strerror(errno));
    scratch_ = name;
}

PinningUpdate::~PinningUpdate() {
    std::error_code ignored;
    fs::remove_all(scratch_, ignored);
}

void PinningUpdate::commit(const ArchiveFiles& files) const {
    const fs::path cache = pinning_cache_folder();
    const fs::path fresh = scratch_ / "new";
    std::vector<DiskWrite> writes;
    for (const auto& [name, bytes] : files) writes.push_back({fresh / name, bytes});
    write_atomically(writes);

    if (swap_folders(fresh, cache)) return;
    // There is no cache yet, or the file system (NFS) cannot swap: then for a moment there is none.
    const fs::path old = scratch_ / "old";
    std::error_code error;
    fs::rename(cache, old, error);
    fs::rename(fresh, cache, error);
    if (!error) return;
    const std::string cause = error.message();
    fs::rename(old, cache, error);
    throw cache_error(cache, cause);
}

}  // namespace varsolve
