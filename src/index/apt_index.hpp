#pragma once

#include "base/disk.hpp"

namespace varsolve {

struct AptPackage {
    std::string name;
    std::string version;
    std::string architecture;
};

/// The stanzas of an apt Packages file, plain or packed. Throws Error if it is no such file.
std::vector<AptPackage> read_apt_packages(const fs::path& path, const std::string& shown);

}  // namespace varsolve
