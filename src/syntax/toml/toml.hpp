#pragma once

#include "syntax/yaml/node.hpp"

namespace varsolve {

/// Reads TOML into the same tree as YAML, with each table's keys in the file's order. Strings and
/// dates count as quoted. Throws Error for broken TOML and for input past a limit.
YamlPtr parse_toml(const SourceFile& file);

}  // namespace varsolve
