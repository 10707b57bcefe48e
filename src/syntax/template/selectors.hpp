#pragma once

#include "base/span.hpp"
#include "syntax/template/value.hpp"

namespace varsolve {

class Selector;

/// A line as conda-build's _split_line_selector splits it.
struct SelectorLine {
    /// Without its selector; empty for a comment line.
    std::string content;
    /// The text between the brackets; empty if the line has no selector.
    std::string_view selector;
    /// Whether a `#` comes before the selector. Without one it is often a YAML list, misread.
    bool commented = false;
};

SelectorLine split_selector(std::string_view line);

/// The line's selector; empty if it has none, or is in no file.
std::string_view selector_of(Span line);

/// conda-build's eval_selector, where an unknown name is False.
bool evaluate_selector(std::string_view selector, const Names& names, Span where);

/// conda-build's select_lines, with the selectors found once for any number of variants.
class SelectedText {
public:
    /// The outcome of each distinct selector, as '0' or '1': equal ones leave equal texts.
    using Outcome = std::string;

    explicit SelectedText(const SourceFile& file);
    SelectedText(const SelectedText&) = delete;
    ~SelectedText();

    const std::vector<SelectorLine>& lines() const { return lines_; }
    Outcome evaluate(const Names& names) const;
    /// Whether line `index` (from 0) stays.
    bool keeps(const Outcome& outcome, std::size_t index) const;
    MappedText apply(const Outcome& outcome) const;

private:
    std::vector<SelectorLine> lines_;
    /// For each line, its place in `selectors_`, or -1.
    std::vector<int> selector_of_line_;
    std::size_t bytes_;
    std::vector<Selector> selectors_;
    mutable std::mutex mutex_;
};

/// select_lines again, as conda-build's metadata.parse runs it after Jinja. Blank lines go.
void apply_selectors(MappedText& text, const Names& names, const SourceFile& file);

}  // namespace varsolve
