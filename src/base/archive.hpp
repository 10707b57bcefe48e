#pragma once

#include <functional>
#include <map>

#include "base/disk.hpp"

namespace varsolve {

/// Path in the archive -> content.
using ArchiveFiles = std::map<std::string, std::string>;

/// Reads the wanted files of a tar or zip archive into memory; nothing is unpacked to disk.
/// Throws Error, calling the archive `shown`, if it is damaged or past a limit, if a wanted entry
/// is no plain file, or if any entry or link leads out of the archive's folder.
ArchiveFiles read_archive(const fs::path& archive, const std::string& shown,
                          const std::function<bool(const fs::path&)>& wanted);

}  // namespace varsolve
