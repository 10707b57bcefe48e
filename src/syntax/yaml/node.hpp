#pragma once

#include <functional>
#include <memory>

#include "base/error.hpp"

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
    /// A scalar's is inside its quotes. An empty value has its key's.
    Span span;
    /// For Null, its spelling: "null", "~" or nothing.
    std::string text;
    std::vector<YamlPtr> items;
    std::vector<Pair> pairs;
    /// Whether a collection is written in brackets or braces.
    bool in_brackets = false;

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
    /// A mapping's pairs with those that `<<` merges in, so ordered that the last of a key counts.
    std::vector<Pair> merged_pairs() const;
    /// Calls `visitor` on this node, and on each item and value below it.
    void visit(const std::function<void(const YamlNode&)>& visitor) const;
    /// For a node that should have been a mapping: `usual`, unless a no-break space made it text.
    std::string advice_or(std::string usual) const;
};

/// As much of a text as is YAML.
struct YamlDocument {
    YamlPtr root;
    /// Why the tree is not the whole text.
    std::optional<Error> fault;
    /// The column, from 0, of a block mapping or list that has no anchor, `---` or `...`. Such
    /// texts
    /// can be put one after the other without changing what each says.
    std::optional<std::size_t> block_column;
};

/// Text that is copied from a web page brings it along, and no editor shows it.
inline constexpr std::string_view kColonAndNoBreakSpace = ":\u00A0";
std::string no_break_space_advice(int line);

}  // namespace varsolve
