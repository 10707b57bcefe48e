#pragma once

#include "syntax/yaml/node.hpp"

namespace varsolve {

class KnownScalars;

/// conda's files are read by libyaml, as conda-build reads them.

/// Reads one document as far as it is YAML. Throws Error only for input past a limit, and UTF-16.
YamlDocument read_yaml(const MappedText& text, const SourceFile& file,
                       KnownScalars* known = nullptr);

/// These throw Error for broken YAML too.
YamlPtr parse_yaml(const MappedText& text, const SourceFile& file);
YamlPtr parse_yaml(const SourceFile& file);

/// Reads a rules file or the settings with yaml-cpp, or built-in data. Throws Error for broken
/// YAML and for input past a limit.
YamlPtr parse_own_yaml(const SourceFile& file);

}  // namespace varsolve
