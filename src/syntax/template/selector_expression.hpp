#pragma once

#include <map>

#include "base/source_file.hpp"
#include "syntax/template/expression.hpp"

namespace varsolve {

/// One selector, parsed when it is first evaluated. Not for several threads at once.
class SelectorExpression {
public:
    SelectorExpression(std::string_view text, Span where) : text_(text), where_(where) {}

    /// Throws Error if conda-build would reject the selector.
    bool holds(const Names& names) const;

private:
    Value value(const Names& names, int depth) const;

    std::string text_;
    Span where_;
    mutable std::optional<Expression> parsed_;
    /// This selector as conda-build rewrites it on meeting each unknown name.
    mutable std::map<std::string, std::unique_ptr<SelectorExpression>> rewritten_;
};

}  // namespace varsolve
