#include "feedstock/pinning.hpp"

#include <sys/stat.h>

#include "base/error.hpp"

namespace varsolve {
namespace {

/// None if there is no such folder. One that cannot be listed is an error: taken for absent or
/// empty, it would change which migrators apply.
std::optional<std::vector<fs::path>> migrators_in(const fs::path& folder) {
    std::error_code error;
    if (fs::symlink_status(folder, error).type() == fs::file_type::not_found) return std::nullopt;
    std::vector<fs::path> paths;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry);
         entry.increment(error)) {
        if (entry->path().extension() == ".yaml") paths.push_back(entry->path());
    }
    if (!error) return paths;
    throw bad_call(fmt::format("cannot list {}: {}", folder.string(), error.message()),
                   "without the pinning's migrators there is no telling which migrations are open");
}

}  // namespace

std::optional<fs::path> pinning_config_in(const fs::path& place) {
    std::error_code error;
    for (const fs::path& path :
         {place, place / "recipe/conda_build_config.yaml", place / "conda_build_config.yaml"}) {
        if (fs::is_regular_file(path, error)) return path.lexically_normal();
    }
    return std::nullopt;
}

std::shared_ptr<const Pinning> load_pinning(const fs::path& place, const fs::path& shown) {
    const std::string location = shown.empty() ? place : shown;
    const auto config = pinning_config_in(place);
    if (!config) {
        throw bad_call(
            fmt::format("there is no pinning at {}", location),
            "name a folder with conda_build_config.yaml, a checkout of the pinning feedstock, "
            "an installed prefix, or the file itself");
    }
    const auto read = [&](const fs::path& path) {
        const fs::path below = path.lexically_relative(place);
        const fs::path name =
            shown.empty() ? path : (below == "." ? shown : shown / below).lexically_normal();
        return read_source(path, name.string(), Owner::Pinning);
    };
    auto pinning = std::make_shared<Pinning>(Pinning{location, read(*config)});
    for (const char* part : kMigrationFolders) {
        const auto paths = migrators_in(config->parent_path() / part);
        if (!paths) continue;
        pinning->has_migrations = true;
        for (const fs::path& path : *paths) pinning->migrators.push_back(read(path));
        break;
    }
    std::ranges::sort(pinning->migrators, {}, &SourceFile::path);
    return pinning;
}

fs::path pinning_cache_folder() { return user_cache_folder() / "varsolve/pinning"; }

std::optional<Moment> download_moment(const fs::path& place) {
    // Each update makes the folder anew.
    struct stat status {};
    if (place != pinning_cache_folder() || ::stat(place.c_str(), &status) != 0) return std::nullopt;
    return status.st_mtime;
}

std::optional<fs::path> find_installed_pinning() {
    std::vector<fs::path> places{pinning_cache_folder(), user_cache_folder() / "conda-smithy"};
    if (const auto prefix = environment_variable("CONDA_PREFIX"))
        places.emplace(places.begin(), *prefix);
    std::erase_if(places, [](const fs::path& place) { return !pinning_config_in(place); });
    if (places.empty()) return std::nullopt;
    // One without any date loses to all others.
    return std::ranges::max(places, {}, [](const fs::path& place) {
        const auto origin = pinning_origin(place);
        return origin ? origin->date : download_moment(place);
    });
}

}  // namespace varsolve
