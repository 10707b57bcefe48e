#include "report/workflow_commands.hpp"

namespace varsolve {
namespace {

/// The runner trims Unicode's white space, and its comparisons pass over characters of no width.
/// Neither is ASCII.
bool may_be_unseen(char c) { return (c & 0x80) != 0; }

/// Whether `text` ends with `mark`, in either case.
bool ends_with_mark(std::string_view text, std::string_view mark) {
    for (; !mark.empty() && !text.empty(); text.remove_suffix(1)) {
        if (may_be_unseen(text.back())) continue;
        const char last = text.back();
        if ((is_letter(last) ? last | 0x20 : last) != mark.back()) return false;
        mark.remove_suffix(1);
    }
    return mark.empty();
}

/// Whether the line that `before` ends in has only an indent and one colon so far.
bool is_second_colon_of_line(std::string_view before) {
    while (!before.empty() && may_be_unseen(before.back())) before.remove_suffix(1);
    if (!before.ends_with(':')) return false;
    for (before.remove_suffix(1); !before.empty(); before.remove_suffix(1)) {
        const char c = before.back();
        if (c == '\n' || c == '\r') break;
        if (!is_space(c) && !may_be_unseen(c)) return false;
    }
    return true;
}

std::string escape_in(std::string_view format, char c) {
    if (is_one_of(format, {"json", "jsonl", "sarif", "github-matrix"}))
        return fmt::format("\\u{:04x}", int{c});
    return format == "html" ? fmt::format("&#{};", int{c}) : fmt::format("\\x{:02x}", int{c});
}

}  // namespace

std::string without_workflow_commands(std::string_view text, std::string_view format) {
    std::vector<std::size_t> places;
    for (std::size_t at = 0; (at = text.find('#', at)) != text.npos;) {
        if ((at = text.find('[', at)) == text.npos) break;
        const std::string_view before = text.substr(0, at);
        if (ends_with_mark(before, "##") || ends_with_mark(before, "##vso")) places.push_back(at);
    }
    for (std::size_t at = 0; format != "github" && (at = text.find(':', at)) != text.npos; ++at) {
        if (is_second_colon_of_line(text.substr(0, at))) places.push_back(at);
    }
    std::ranges::sort(places);
    std::string result;
    std::size_t from = 0;
    for (const std::size_t at : places) {
        result.append(text.substr(from, at - from)) += escape_in(format, text[at]);
        from = at + 1;
    }
    return result.append(text.substr(from));
}

}  // namespace varsolve
