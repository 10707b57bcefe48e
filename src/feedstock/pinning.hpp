#pragma once

#include "base/disk.hpp"
#include "feedstock/inputs.hpp"

namespace varsolve {

/// Where a pinning keeps its migrators, from its config's folder: as source, and as installed.
inline constexpr const char* kMigrationFolders[] = {"migrations", "share/conda-forge/migrations"};

/// Reads a folder with conda_build_config.yaml and migrations/, a checkout of the pinning
/// feedstock, an installed prefix, or the config file of any of these.
std::shared_ptr<const Pinning> load_pinning(const fs::path& place);

/// The folder that `varsolve pinning update` fills.
fs::path pinning_cache_folder();

/// The first that holds a pinning: the active conda prefix, varsolve's cache, the cache of
/// conda-smithy's get_cached_cfp_file_path.
std::optional<fs::path> find_installed_pinning();

/// conda_build_config.yaml and migrations/NAME.yaml, by those paths, from an archive of the pinning
/// feedstock, of its conda package, or of a folder that holds them.
ArchiveFiles read_pinning_archive(const fs::path& archive, const std::string& shown);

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
