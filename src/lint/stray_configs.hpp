#pragma once

#include "lint/linter.hpp"

namespace varsolve {

/// A config, recipe or migrator under a name or in a folder where nothing reads it.
struct StrayConfig {
    FilePtr file;
    std::string message;
    std::string advice;
};

/// Those of `Inputs::stray_files` that have no other use, and variants.yaml beside meta.yaml.
std::vector<StrayConfig> stray_configs(const Inputs& inputs, const Settings& settings);

}  // namespace varsolve
