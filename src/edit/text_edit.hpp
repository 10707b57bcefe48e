#pragma once

#include "base/finding.hpp"

namespace varsolve {

/// New text for a span that has columns. In it "\n" stands for the file's own line end.
struct TextEdit {
    Span span;
    std::string text;

    /// Puts whole lines above a line, which may be the one after the last.
    static TextEdit insert_lines(const SourceFile& file, int line, const Strings& lines);
    /// With no lines, it deletes the line.
    static TextEdit replace_line(const SourceFile& file, int line, const Strings& lines = {});
};
using TextEdits = std::vector<TextEdit>;

/// Keeps every other byte as it is stored, the byte order mark and the line ends too.
FileChange apply_edits(const SourceFile& file, TextEdits edits);

}  // namespace varsolve
