#include "base/span.hpp"

#include <tuple>

namespace varsolve {

Span Span::of(const SourceFile& file, int line, std::string_view piece) {
    const int column = static_cast<int>(piece.data() - file.line(line).data()) + 1;
    return {&file, line, column, line, column + static_cast<int>(piece.size())};
}

void Span::extend_to(const Span& other) {
    if (column > 0)
        std::tie(end_line, end_column) = std::ranges::max(
            {std::pair(end_line, end_column), std::pair(other.end_line, other.end_column)});
}

bool Span::contains(const Span& inner) const {
    if (file != inner.file || column == 0) return whole_line() == inner.whole_line();
    return std::tie(line, column) <= std::tie(inner.line, inner.column) &&
           std::tie(inner.end_line, inner.end_column) <= std::tie(end_line, end_column);
}

std::string_view Span::text() const {
    if (file == nullptr) return {};
    if (column == 0) return trim(file->line(line));
    return {file->line(line).data() + column - 1, file->line(end_line).data() + end_column - 1};
}

Span Span::part(std::string_view value, std::string_view piece) const {
    const std::size_t start = piece.data() - value.data();
    const std::string_view written = text();
    if (file == nullptr || !written.starts_with(value.substr(0, start + piece.size())))
        return *this;
    return of(*file, line, written.substr(start, piece.size()));
}

std::string Span::str() const {
    if (file == nullptr) return "built-in default";
    return line > 0 ? file->path() + ":" + std::to_string(line) : file->path();
}

std::string Span::file_name() const {
    return file != nullptr ? std::string(file->name()) : "conda-build's defaults";
}

}  // namespace varsolve
