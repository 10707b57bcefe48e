#include "smithy/variants/decision.hpp"

namespace varsolve {

Decision Decision::about(const Entry& entry, std::size_t position, Cause cause, Span decided,
                         const Cell* winner) {
    return {cause, entry.values[position].span, decided, &entry, position, winner};
}

void record_false_selectors(const SourceFile& file, const SelectedText::Outcome& outcome,
                            Decisions& decisions) {
    const auto& text = file.attached<SelectedText>();
    for (int line = 1; line <= std::ssize(text.lines()); ++line) {
        if (text.keeps(outcome, line - 1)) continue;
        decisions.push_back({Decision::Cause::Selector, Span{&file, line},
                             Span::of(file, line, text.lines()[line - 1].selector)});
    }
}

Decisions lists_read_as_selectors(const SourceFile& file) {
    Decisions decisions;
    int line = 0;
    for (const SelectorLine& parts : file.attached<SelectedText>().lines()) {
        ++line;
        if (parts.selector.empty() || parts.commented ||
            (trim(parts.content) != "-" && !parts.content.ends_with(':')))
            continue;
        decisions.push_back({Decision::Cause::ListAsSelector, Span{&file, line},
                             Span::of(file, line, parts.selector)});
    }
    return decisions;
}

}  // namespace varsolve
