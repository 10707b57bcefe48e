#include "edit/text_edit.hpp"

namespace varsolve {

TextEdit TextEdit::insert_lines(const SourceFile& file, int line, const Strings& lines) {
    return {{&file, line, 1, line, 1}, join(lines, "\n") + (lines.empty() ? "" : "\n")};
}

TextEdit TextEdit::replace_line(const SourceFile& file, int line, const Strings& lines) {
    TextEdit edit = insert_lines(file, line, lines);
    ++edit.span.end_line;
    return edit;
}

FileChange apply_edits(const SourceFile& file, TextEdits edits) {
    const std::string_view bytes = file.bytes();
    // Where each line is stored. Its end is LF, CRLF or CR.
    std::vector<std::size_t> starts{bytes.starts_with("\xEF\xBB\xBF") ? 3U : 0U};
    for (const std::string_view line : file.lines()) {
        const std::size_t end = starts.back() + line.size();
        starts.push_back(std::min(end + (bytes.substr(end, 2) == "\r\n" ? 2 : 1), bytes.size()));
    }
    const auto offset = [&](int line, int column) {
        return starts[std::min<std::size_t>(line, starts.size()) - 1] + column - 1;
    };
    const std::size_t first_end = starts[0] + file.line(1).size();
    std::string_view line_end = bytes.substr(first_end, offset(2, 1) - first_end);
    if (line_end.empty()) line_end = "\n";

    std::ranges::stable_sort(edits, {}, [](const TextEdit& edit) {
        return std::pair(edit.span.line, edit.span.column);
    });
    std::string result;
    std::size_t next = 0;
    for (const auto& [span, text] : edits) {
        const std::size_t start = std::max(next, offset(span.line, span.column));
        result += bytes.substr(next, start - next);
        const bool is_open =
            result.size() > starts[0] && !result.ends_with('\n') && !result.ends_with('\r');
        if (span.column == 1 && is_open && !text.empty()) result += line_end;
        result += replace_all(text, "\n", line_end);
        next = std::max(start, offset(span.end_line, span.end_column));
    }
    result += bytes.substr(next);
    return {file.shared_from_this(), SourceFile::make(file.path(), result, file.owner())};
}

}  // namespace varsolve
