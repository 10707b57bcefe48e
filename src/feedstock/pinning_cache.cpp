
#include <fcntl.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "base/error.hpp"
#include "feedstock/pinning.hpp"

namespace varsolve {
namespace {

constexpr std::string_view kPinningConfig = "conda_build_config.yaml";

bool could_be_pinning_file(const fs::path& path) {
    return path.filename() == kPinningConfig ||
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

    if (::renameat2(AT_FDCWD, fresh.c_str(), AT_FDCWD, cache.c_str(), RENAME_EXCHANGE) == 0) return;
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
