#pragma once

#include "base/source_file.hpp"

namespace varsolve {

/// A stretch of a file. It does not keep the file alive; no file means a built-in default.
struct Span {
    const SourceFile* file = nullptr;
    /// Counts from 1; 0 stands for the whole file.
    int line = 0;
    /// In bytes, from 1; 0 stands for the whole line.
    int column = 0;
    /// Where it ends, just past its last byte. Both are 0 for a whole line.
    int end_line = 0;
    int end_column = 0;

    /// The span of `piece`, which is a view into the file's line.
    static Span of(const SourceFile& file, int line, std::string_view piece);

    bool operator==(const Span&) const = default;
    Span whole_line() const { return {file, line}; }
    int last_line() const { return end_line > line ? end_line : line; }
    /// Makes it end where `other` does, unless that is earlier.
    void extend_to(const Span& other);
    bool contains(const Span& inner) const;
    /// What the file has there. For a whole line, without the white space around it.
    std::string_view text() const;
    /// The span of `piece`, a view into the `value` that was read from this span. Where the file
    /// spells the value otherwise, as with Jinja or escapes, it is all of this span.
    Span part(std::string_view value, std::string_view piece) const;
    /// "path:line", or "built-in default".
    std::string str() const;
    /// "cuda110.yaml", or "conda-build's defaults".
    std::string file_name() const;
};

}  // namespace varsolve
