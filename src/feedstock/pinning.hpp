#pragma once

#include "base/disk.hpp"
#include "feedstock/dates.hpp"
#include "feedstock/inputs.hpp"

namespace varsolve {

/// Where a pinning keeps its migrators, from its config's folder: as installed, and as source.
inline constexpr const char* kMigrationFolders[] = {"share/conda-forge/migrations", "migrations"};

/// The file in which `pinning update` keeps the pinning's date, written as a version.
inline constexpr const char* kPinningDateFile = "pinning-version";

/// The config of a folder with conda_build_config.yaml and migrations/, of a checkout of the
/// pinning feedstock or of an installed prefix; or `place` itself if it is a file.
std::optional<fs::path> pinning_config_in(const fs::path& place);

/// Reads the pinning at such a place. Messages call the place `shown`, if that is given.
/// Throws Error if any part of it cannot be read.
std::shared_ptr<const Pinning> load_pinning(const fs::path& place, const fs::path& shown = {});

/// The folder that `varsolve pinning update` fills.
fs::path pinning_cache_folder();

/// When that was; none for any other place.
std::optional<Moment> download_moment(const fs::path& place);

/// The newest of the pinnings in the active conda prefix, in varsolve's cache, and in the cache of
/// conda-smithy's get_cached_cfp_file_path.
std::optional<fs::path> find_installed_pinning();

/// What the package or the checkout that a pinning came from says about it.
struct PinningOrigin {
    Moment date = 0;
    /// The names of its migrators, where they are on record.
    Strings migrators;
};

/// None for a plain folder. For a checkout it runs git.
std::optional<PinningOrigin> pinning_origin(const fs::path& place);

/// conda_build_config.yaml and migrations/NAME.yaml, by those paths, from an archive of the pinning
/// feedstock, of its conda package, or of a folder that holds them. An archive that says how new it
/// is also gives kPinningDateFile.
ArchiveFiles read_pinning_archive(const fs::path& archive, const std::string& shown);

/// The date in the info/index.json of a conda-forge-pinning package.
std::optional<Moment> package_moment(std::string_view index_json);

/// A replacement of the cached pinning. Until `commit`, the cache is as it was.
class PinningUpdate {
public:
    PinningUpdate();
    PinningUpdate(const PinningUpdate&) = delete;
    ~PinningUpdate();

    /// A place for the archive, which goes when this does.
    fs::path download_file() const { return scratch_ / "archive"; }
    /// Swaps the whole folder, so that a finished migrator does not outlive its pinning.
    void commit(const ArchiveFiles& files) const;

private:
    fs::path scratch_;
};

}  // namespace varsolve
