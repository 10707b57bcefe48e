#pragma once

#include "syntax/yaml/node.hpp"

namespace varsolve {

/// A short cut for what nearly all of conda's files are: indented mappings and lists of ASCII text,
/// with a value on one line or under `|`. It gives the tree that libyaml does, in a quarter of the
/// time. For anything else, faults included, it gives nothing, and libyaml decides.
std::optional<YamlDocument> read_plain_blocks(const MappedText& text, const SourceFile& file);

/// The same text through libyaml, whatever it holds.
YamlDocument read_with_libyaml(const MappedText& text, const SourceFile& file);

}  // namespace varsolve
