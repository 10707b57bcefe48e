#include "feedstock/pinning.hpp"

#include "base/error.hpp"

namespace varsolve {
namespace {

std::optional<fs::path> pinning_config_in(const fs::path& place) {
    std::error_code error;
    for (const fs::path& path :
         {place, place / "recipe/conda_build_config.yaml", place / "conda_build_config.yaml"}) {
        if (fs::is_regular_file(path, error)) return path.lexically_normal();
    }
    return std::nullopt;
}

}  // namespace

std::shared_ptr<const Pinning> load_pinning(const fs::path& place) {
    const auto config = pinning_config_in(place);
    if (!config) {
        throw bad_call(
            fmt::format("there is no pinning at {}", place.string()),
            "name a folder with conda_build_config.yaml, a checkout of the pinning feedstock, "
            "an installed prefix, or the file itself");
    }
    const auto read = [](const fs::path& path) {
        return read_source(path, path.string(), Owner::Pinning);
    };
    auto pinning = std::make_shared<Pinning>(Pinning{place.string(), read(*config)});
    for (const char* part : kMigrationFolders) {
        std::error_code error;
        const fs::directory_iterator folder(config->parent_path() / part, error);
        if (error) continue;
        pinning->has_migrations = true;
        for (const auto& entry : folder) {
            if (entry.path().extension() == ".yaml")
                pinning->migrators.push_back(read(entry.path()));
        }
        break;
    }
    std::ranges::sort(pinning->migrators, {}, &SourceFile::path);
    return pinning;
}

fs::path pinning_cache_folder() { return user_cache_folder() / "varsolve/pinning"; }

std::optional<fs::path> find_installed_pinning() {
    if (const auto prefix = environment_variable("CONDA_PREFIX");
        prefix && pinning_config_in(*prefix))
        return *prefix;
    for (const fs::path& place : {pinning_cache_folder(), user_cache_folder() / "conda-smithy"}) {
        if (pinning_config_in(place)) return place;
    }
    return std::nullopt;
}

}  // namespace varsolve
