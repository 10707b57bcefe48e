#pragma once

#include <unordered_map>

#include "syntax/yaml/node.hpp"

namespace varsolve {

/// A file of conda's with every line in it, whatever the selectors say: what its author sees, and
/// what a repair edits. A line that fits only once selectors have taken others out is left out.
class AsWritten {
public:
    using Pair = YamlNode::Pair;

    explicit AsWritten(const SourceFile& file);
    static const AsWritten& of(const SourceFile& file) { return file.attached<AsWritten>(); }

    const YamlNode& root() const { return *root_; }
    /// Whether no line had to be left out.
    bool is_whole() const { return is_whole_; }
    /// The tree of a file that is read without selectors. Throws Error unless it is whole.
    const YamlNode& whole() const;
    /// Each definition of a top-level key, in the file's order.
    const std::vector<const Pair*>& definitions(std::string_view key) const;
    /// The top-level definition that a line belongs to; null above the first.
    const Pair* definition_at(int line) const;
    /// The first pair, at any depth, whose key is on this line; null if there is none.
    const Pair* pair_at(int line) const;
    /// The list of `- item` lines with an item whose value starts on this line; null if there is
    /// none.
    const YamlNode* list_at(int line) const;

private:
    const SourceFile& file_;
    YamlPtr root_;
    bool is_whole_ = true;
    std::unordered_map<std::string_view, std::vector<const Pair*>> definitions_;
};

/// The top-level key that a span belongs to; empty if there is none.
std::string top_key_of(Span span);

/// The lines after `above`, down to the node's last, without comments and blank lines.
std::vector<int> lines_below(int above, const YamlNode& node);

}  // namespace varsolve
