#pragma once

#include "base/text.hpp"
#include "syntax/template/evaluate.hpp"

/// The groups of filters behind apply_filter. Each filter does what the one of that name does in
/// Jinja's filters.py.
namespace varsolve {

struct FilterCall {
    std::string_view name;
    const Value& subject;
    const Arguments& arguments;
    Dialect dialect;

    std::string text() const { return displayed(subject, dialect); }
    bool flag(std::size_t index, std::string_view key, bool otherwise = false) const {
        return arguments.get(index, key, otherwise).truthy();
    }
    /// None counts as not given. Throws EvalError for anything else but an integer.
    std::int64_t integer(std::size_t index, std::string_view key, std::int64_t otherwise) const {
        return arguments.get(index, key, {}).is_none() ? otherwise : arguments.integer(index, key);
    }
};

bool is_filter(std::string_view name, Dialect dialect);
/// Throws EvalError for a filter that the dialect lacks, and for an argument that Python refuses.
void check_filter_call(const FilterCall& call);

/// These two give nothing for a filter of another group.
std::optional<Value> text_filter(const FilterCall& call);
/// Filters that write or read HTML, URLs, JSON or Python.
std::optional<Value> markup_filter(const FilterCall& call);
/// All the others.
Value sequence_filter(const FilterCall& call);

/// The subject of a filter that must know a letter from a sign. Throws EvalError unless it is
/// ASCII.
std::string ascii_text(const FilterCall& call);

/// One line of ASCII, broken as Python's textwrap.wrap breaks it.
Strings wrapped_lines(std::string_view line, std::size_t width, bool breaks_words,
                      bool breaks_at_hyphens);

/// Jinja's urlize.
std::string with_links(const FilterCall& call);
/// MarkupSafe's escape.
std::string html_escaped(std::string_view text);

}  // namespace varsolve
