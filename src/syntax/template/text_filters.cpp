#include "syntax/template/filters.hpp"

#include "syntax/template/budget.hpp"
#include "syntax/template/operators.hpp"

namespace varsolve {
namespace {

std::int64_t characters_in(std::string_view text) {
    return std::ranges::count_if(text, starts_character);
}

std::string titled(std::string text) {
    bool is_first = true;
    for (char& c : text) {
        c = (is_first ? to_upper({&c, 1}) : to_lower({&c, 1}))[0];
        is_first = is_space(c) || has_text("-({[<", {&c, 1});
    }
    return text;
}

std::string centered(const std::string& text, std::int64_t width) {
    const std::int64_t room = std::max<std::int64_t>(width, 0) - characters_in(text);
    if (room <= 0) return text;
    // Python puts an odd space on the left if the width is odd too.
    const std::int64_t left = room / 2 + (room & width & 1);
    return repeated(" ", left) + text + repeated(" ", room - left);
}

std::string truncated(const FilterCall& call) {
    if (call.subject.text() == nullptr && call.subject.undefined() == nullptr)
        throw type_error(fmt::format("`truncate` cannot take {}", call.subject.repr()));
    std::string text = call.text();
    const std::int64_t length = call.integer(0, "length", 255);
    const std::string end = call.arguments.get(2, "end", "...").str();
    const std::int64_t leeway = call.integer(3, "leeway", 5);
    if (length < characters_in(end) || leeway < 0)
        throw type_error("`truncate` needs room for its end, and a leeway of 0 or more");
    if (characters_in(text) - length <= leeway) return text;
    std::int64_t kept = length - characters_in(end);
    text.erase(
        std::ranges::find_if(text, [&](char c) { return starts_character(c) && kept-- == 0; }),
        text.end());
    return (call.flag(1, "killwords") ? text : text.substr(0, text.rfind(' '))) + end;
}

std::string indented(const FilterCall& call) {
    const Value width = call.arguments.get(0, "width", 4);
    const std::string margin = width.integer() ? repeated(" ", *width.integer()) : width.str();
    const std::string text = call.text();
    Strings lines;
    for (const std::string_view line : split(text, '\n')) {
        const bool moves =
            lines.empty() ? call.flag(1, "first") : !line.empty() || call.flag(2, "blank");
        Budget::spend_steps(1);
        Budget::spend_bytes(margin.size());
        lines.emplace_back(moves ? margin : "").append(line);
    }
    return join(lines, "\n");
}

std::string word_wrapped(const FilterCall& call) {
    const std::int64_t width = call.integer(0, "width", 79);
    const Value given = call.arguments.get(2, "wrapstring", {});
    const std::string separator = given.is_none() ? "\n" : given.str();
    const std::string text = ascii_text(call);
    if (width <= 0 && !text.empty()) throw type_error("`wordwrap` needs a width above 0");
    Budget::spend_steps(text.size());
    Strings lines;
    for (const std::string_view line : split_lines(text)) {
        Strings pieces = wrapped_lines(line, width, call.flag(1, "break_long_words", true),
                                       call.flag(3, "break_on_hyphens", true));
        append(lines, pieces.empty() ? Strings{""} : std::move(pieces));
    }
    Budget::spend_bytes(lines.size() * separator.size());
    return join(lines, separator);
}

std::int64_t words_in(std::string text) {
    std::ranges::replace_if(
        text, [](char c) { return !is_word(c); }, ' ');
    return std::ssize(split_words(text));
}

}  // namespace

std::string ascii_text(const FilterCall& call) {
    std::string text = call.text();
    if (std::ranges::any_of(text, [](char c) { return (c & 0x80) != 0; }))
        throw not_supported(fmt::format("`{}` of text outside ASCII", call.name));
    return text;
}

std::optional<Value> text_filter(const FilterCall& call) {
    const auto& [name, subject, arguments, dialect] = call;
    if (name == "string" || name == "safe") return call.text();
    if (is_one_of(name, {"lower", "upper", "capitalize", "split"}))
        return call_method(call.text(), name, arguments);
    if (name == "trim") return call_method(call.text(), "strip", {{arguments.get(0, "chars", {})}});
    if (name == "title") return titled(call.text());
    if (name == "center") return centered(call.text(), call.integer(0, "width", 80));
    if (name == "truncate") return truncated(call);
    if (name == "indent") return indented(call);
    if (name == "wordwrap") return word_wrapped(call);
    if (name == "wordcount") return words_in(ascii_text(call));
    if (name == "replace") {
        return call_method(call.text(), name,
                           {{arguments.at(0, "old").str(), arguments.at(1, "new").str(),
                             call.integer(2, "count", -1)}});
    }
    if (name == "format") {
        return percent_format(call.text(),
                              arguments.named.empty()
                                  ? Value::list(arguments.positional, true)
                                  : (*builtin_function("dict")->as_function())(arguments));
    }
    if (name == "version_to_buildstring") {
        const std::string whole = call.text();
        const auto parts = split(first_word(whole), '.');
        return std::string(parts[0]).append(parts.size() > 1 ? parts[1] : "");
    }
    return std::nullopt;
}

}  // namespace varsolve
