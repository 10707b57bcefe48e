#pragma once

#include "syntax/yaml/node.hpp"

namespace varsolve {

/// Reads one of varsolve's own files (rules, settings, data) with yaml-cpp. Throws Error for broken
/// YAML and for input past a limit.
YamlPtr parse_own_yaml(const SourceFile& file);

}  // namespace varsolve
