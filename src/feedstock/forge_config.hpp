#pragma once

#include "syntax/yaml/node.hpp"

namespace varsolve {

/// conda-forge.yml as a mapping, parsed once. With no file it is Null, which has no keys.
const YamlNode& forge_settings(const FilePtr& file);

}  // namespace varsolve
