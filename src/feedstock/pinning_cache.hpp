#pragma once

#include "base/disk.hpp"

namespace varsolve {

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
