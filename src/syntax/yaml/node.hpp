#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/source_file.hpp"

namespace varsolve {

struct YamlNode;
using YamlPtr = std::shared_ptr<const YamlNode>;

/// A YAML node as it was written: scalars stay text, and a mapping keeps its repeated keys.
struct YamlNode {
    enum class Kind { Null, Scalar, Sequence, Mapping };
    struct Pair {
        YamlPtr key;
        YamlPtr value;
    };

    Kind kind = Kind::Null;
    /// Quoted or a block scalar, so never a number, a boolean or null.
    bool quoted = false;
    Span span;
    /// For Null, its spelling: "null", "~" or nothing.
    std::string text;
    std::vector<YamlPtr> items;
    std::vector<Pair> pairs;

    bool is_null() const { return kind == Kind::Null; }
    bool is_scalar() const { return kind == Kind::Scalar; }
    bool is_sequence() const { return kind == Kind::Sequence; }
    bool is_mapping() const { return kind == Kind::Mapping; }

    /// The last pair with this key, as in Python, or else one merged in by `<<`.
    const Pair* find_pair(std::string_view key) const;
    const YamlNode* find(std::string_view key) const;
    /// The value of `key`, or a Null node.
    const YamlNode& operator[](std::string_view key) const;
    /// A sequence's items, nothing for Null, or else the node itself.
    std::vector<const YamlNode*> as_list() const;
    /// The node's truth once PyYAML has read it.
    bool truthy() const;
};

/// Parses one document. Throws Error for broken YAML and for input past a limit.
YamlPtr parse_yaml(const SourceFile& file);
YamlPtr parse_yaml(const MappedText& text, const SourceFile& file);

}  // namespace varsolve
