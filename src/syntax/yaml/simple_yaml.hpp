#pragma once

#include "base/error.hpp"
#include "syntax/yaml/node.hpp"

namespace varsolve {

/// Whether a line, without its indentation, starts an item of a block sequence.
inline bool is_sequence_item(std::string_view content) {
    return content == "-" || content.starts_with("- ");
}

/// The tree of a text that has only block collections, one-line scalars and literal blocks, as
/// nearly all recipes and variant files do; null for any other text, broken ones included.
/// On those files yaml-cpp's scanner takes longer than all the rest of a render.
YamlPtr parse_simple_yaml(const MappedText& text, const SourceFile& file);

/// The same tree for every text, from yaml-cpp. Throws Error.
YamlPtr parse_any_yaml(const MappedText& text, const SourceFile& file);

Error too_many_yaml_nodes(Span where);

}  // namespace varsolve
