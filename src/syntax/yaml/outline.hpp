#pragma once

#include <deque>

#include "base/span.hpp"

namespace varsolve {

/// A line that holds YAML. Its views are into the file.
struct OutlineLine {
    int number = 0;
    std::string_view indent;
    /// Without the indent and the comment.
    std::string_view content;
    /// From its `#`.
    std::string_view comment;
    bool is_item = false;
    /// Whether it is inside a Jinja `if` or `for`.
    bool is_in_branch = false;
    /// Empty unless the line, after any dash, starts with `key:`.
    std::string_view key;
    /// What follows the dash and the key.
    std::string_view value;
    /// The line that opens the block which this one is in; null at the top level.
    const OutlineLine* parent = nullptr;
    /// Its neighbours in that block.
    const OutlineLine* previous = nullptr;
    const OutlineLine* next = nullptr;

    /// The keys above it, as in "outputs/build". Conditions and list items add nothing.
    std::string path() const;
};

/// A file as its indentation shows it to the author. Rules about slips need this beside the tree:
/// YAML refuses a line that has slipped, or folds it into another, and meta.yaml is no YAML before
/// Jinja has run. No value is ever read from it.
class Outline {
public:
    explicit Outline(const SourceFile& file);
    static const Outline& of(const SourceFile& file) { return file.attached<Outline>(); }

    /// Without comments, Jinja statements and macros, and the text of `|` and `>` blocks.
    const std::deque<OutlineLine>& lines() const { return lines_; }
    /// Null if the line is none of these.
    const OutlineLine* at(int number) const;

private:
    std::deque<OutlineLine> lines_;
};

/// The line's comment from its `#`; empty if it has none.
std::string_view comment_in(std::string_view line);

}  // namespace varsolve
