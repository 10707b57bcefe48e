#pragma once

#include <array>

#include "syntax/yaml/node.hpp"

namespace varsolve {

/// The last few scalars that each line of a file has given. Its next text mostly has them again.
class KnownScalars {
public:
    /// A node that is equal to these, which is made if there is none.
    YamlPtr get(YamlNode::Kind kind, bool quoted, const Span& span, std::string_view text);

private:
    struct OfLine {
        std::array<YamlPtr, 4> nodes;
        std::size_t next = 0;
    };
    std::vector<OfLine> lines_;
};

/// A short cut for what nearly all of conda's files are: indented mappings and lists of ASCII text,
/// with a value on one line or under `|`. It gives the tree that libyaml does, in a quarter of the
/// time. For anything else, faults included, it gives nothing, and libyaml decides.
std::optional<YamlDocument> read_plain_blocks(const MappedText& text, const SourceFile& file,
                                              KnownScalars* known = nullptr);

/// The same text through libyaml, whatever it holds.
YamlDocument read_with_libyaml(const MappedText& text, const SourceFile& file);

}  // namespace varsolve
