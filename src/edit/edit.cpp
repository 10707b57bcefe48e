#include "edit/edit.hpp"

#include <utility>

namespace varsolve {
namespace {

/// Each line of `bytes` with its end, which is LF, CRLF or CR.
std::vector<std::string_view> stored_lines(std::string_view bytes) {
    std::vector<std::string_view> lines;
    while (!bytes.empty()) {
        std::size_t end = std::min(bytes.find_first_of("\r\n"), bytes.size() - 1);
        if (bytes.substr(end, 2) == "\r\n") ++end;
        lines.push_back(bytes.substr(0, end + 1));
        bytes.remove_prefix(end + 1);
    }
    return lines;
}

std::string_view line_end(std::string_view line) {
    return line.substr(std::min(line.find_first_of("\r\n"), line.size()));
}

}  // namespace

FileChange edit_lines(const SourceFile& file, LineEdits edits) {
    constexpr std::string_view kMark = "\xEF\xBB\xBF";
    std::string result(file.bytes().starts_with(kMark) ? kMark : "");
    const auto lines = stored_lines(std::string_view(file.bytes()).substr(result.size()));
    const bool has_end = !lines.empty() && !line_end(lines[0]).empty();
    const std::string_view end = has_end ? line_end(lines[0]) : "\n";

    std::ranges::stable_sort(edits, {}, &LineEdit::line);
    std::size_t next = 0;
    bool is_open = false;
    const auto copy_until = [&](std::size_t stop) {
        for (; next < std::min(stop, lines.size()); ++next) {
            result += lines[next];
            is_open = line_end(lines[next]).empty();
        }
    };
    for (const LineEdit& edit : edits) {
        copy_until(edit.line - 1);
        for (const std::string& line : edit.inserted) {
            if (std::exchange(is_open, false)) result += end;
            result.append(line).append(end);
        }
        next = std::max<std::size_t>(next, edit.line - 1 + edit.removed);
    }
    copy_until(lines.size());
    return {file.shared_from_this(), SourceFile::make(file.path(), result, file.owner())};
}

std::size_t find_word(std::string_view text, std::string_view word) {
    const auto joins = [&](std::size_t at) {
        return at < text.size() && (is_word(text[at]) || text[at] == '.');
    };
    for (auto at = text.find(word); at != text.npos; at = text.find(word, at + 1)) {
        if ((at == 0 || !joins(at - 1)) && !joins(at + word.size())) return at;
    }
    return text.npos;
}

LineEdit replace_in_line(Span line, std::string_view from, std::string_view to) {
    std::string text(line.file->line(line.line));
    if (const std::size_t at = find_word(text, from); at != text.npos)
        text.replace(at, from.size(), to);
    return {line.line, 1, {std::move(text)}};
}

std::vector<FileChange> compose(std::vector<FileChange> first,
                                const std::vector<FileChange>& second) {
    for (const FileChange& change : second) {
        const auto earlier = std::ranges::find(first, change.before, &FileChange::after);
        if (change.before && earlier != first.end()) {
            earlier->after = change.after;
        } else {
            first.push_back(change);
        }
    }
    std::erase_if(first, [](const FileChange& change) {
        return change.before && change.after ? change.before->bytes() == change.after->bytes()
                                             : change.before == change.after;
    });
    return first;
}

Owner target_of(const std::vector<FileChange>& changes) {
    const bool in_pinning = std::ranges::any_of(changes, [](const FileChange& change) {
        return change.before && change.before->owner() == Owner::Pinning;
    });
    return in_pinning ? Owner::Pinning : Owner::Feedstock;
}

}  // namespace varsolve
