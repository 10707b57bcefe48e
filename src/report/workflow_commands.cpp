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

std::string escape_in(std::string_view format, char c) {
    if (is_one_of(format, {"json", "jsonl", "sarif", "github-matrix"}))
        return fmt::format("\\u{:04x}", int{c});
    return format == "html" ? fmt::format("&#{};", int{c}) : fmt::format("\\x{:02x}", int{c});
}

}  // namespace

std::string without_workflow_commands(std::string_view text, std::string_view format) {
    std::string result;
    result.reserve(text.size());
    // How many characters of the line have been seen, after its indent.
    std::size_t seen = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        const std::string_view before = text.substr(0, at);
        const bool is_command =
            (c == ':' && seen == 1 && format != "github" && ends_with_mark(before, ":")) ||
            (c == '[' && (ends_with_mark(before, "##") || ends_with_mark(before, "##vso")));
        if (is_command) {
            result += escape_in(format, c);
        } else {
            result += c;
        }
        if (c == '\n' || c == '\r') {
            seen = 0;
        } else if (!is_space(c) && !may_be_unseen(c)) {
            ++seen;
        }
    }
    return result;
}

}  // namespace varsolve
