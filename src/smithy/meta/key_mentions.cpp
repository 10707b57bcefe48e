#include "smithy/meta/key_mentions.hpp"

#include "syntax/yaml/python_readers.hpp"

namespace varsolve {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

/// The letters, digits, underscores and dots at the start of `text`.
std::string_view leading_name(std::string_view text) {
    const auto end = std::ranges::find_if(text, [](char c) { return !is_word(c) && c != '.'; });
    return text.substr(0, end - text.begin());
}

std::string_view leading_word(std::string_view text) {
    return text.substr(0, std::ranges::find_if_not(text, is_word) - text.begin());
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

bool take_quote(std::string_view& text) {
    return take_prefix(text, "'") || take_prefix(text, "\"");
}

/// Calls `visit` with the rest of `text` from the start of each word.
template <class Visit>
void for_each_word(std::string_view text, Visit visit) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (is_word(text[at]) && (at == 0 || !is_word(text[at - 1]))) visit(text.substr(at));
    }
}

bool calls_cdt(std::string_view line) {
    for (std::size_t at = 0; (at = line.find("{{", at)) != kNowhere; ++at) {
        if (trim_left(line.substr(at + 2)).starts_with("cdt(")) return true;
    }
    return false;
}

/// `{{ name ... }}`, `{{ pin_compatible('name') }}`, `{{ compiler('c') }}`. Only the first word of
/// an expression counts. `rest` starts after a brace.
void add_expression(std::string_view rest, Strings& names) {
    const auto add_name = [&](std::string_view text) {
        for (const std::string_view name : {leading_word(text), leading_name(text)}) {
            if (!name.empty() && text.find("}}", name.size() + 1) != kNowhere)
                names.emplace_back(name);
        }
    };
    add_name(rest);
    const std::string_view function = leading_word(rest);
    rest.remove_prefix(function.size());
    if (!take_prefix(rest, "(")) return;
    if (function.starts_with("pin_")) {
        rest = trim_left(rest);
        if (take_quote(rest)) add_name(rest);
    } else if (is_one_of(function, {"compiler", "stdlib"}) && take_quote(rest)) {
        const std::size_t quote = rest.find_first_of("'\"");
        const std::size_t brace = rest.find_first_of("{}", quote);
        if (brace == kNowhere || rest[brace] != '}') return;
        const std::string key = std::string(rest.substr(0, quote)).append("_").append(function);
        names.insert(names.end(), {key, key + "_version"});
    }
}

/// The stretches of `text` that run up to a `%}` with no other `%` in them.
std::vector<std::string_view> before_tag_ends(std::string_view text) {
    std::vector<std::string_view> stretches;
    const auto parts = split(text, '%');
    for (std::size_t i = 0; i + 1 < parts.size(); ++i) {
        if (parts[i + 1].starts_with('}')) stretches.push_back(parts[i]);
    }
    return stretches;
}

/// `rest` starts after `{%`. A tag that opens with `{%-` is not seen.
void add_statement(std::string_view rest, LineMentions& mentions) {
    if (take_prefix(rest, "if") || take_prefix(rest, "elif")) {
        for (const std::string_view part : before_tag_ends(rest))
            mentions.conditions.emplace_back(part);
    } else if (take_prefix(rest, "for")) {
        for (const std::string_view part : before_tag_ends(rest)) {
            for (std::size_t at = 0; (at = part.find("in", at)) != kNowhere; at += 2)
                mentions.names.emplace_back(leading_word(trim_left(part.substr(at + 2))));
        }
    } else if (take_prefix(rest, "set") && has_text(rest, "=")) {
        for (const std::string_view part : before_tag_ends(rest.substr(rest.find('=')))) {
            for_each_word(part,
                          [&](auto text) { mentions.names.emplace_back(leading_word(text)); });
        }
    }
}

/// An indented list item that is a bare name.
void add_requirement(std::string_view line, Strings& names) {
    std::string_view rest = trim_left(line);
    if (rest.size() == line.size() || !take_prefix(rest, "-") || rest.empty() || !is_space(rest[0]))
        return;
    rest = trim_left(rest);
    const std::string_view name = first_word(rest);
    const std::string_view after = trim_left(rest.substr(name.size()));
    if (after.empty() || after[0] == '#' || after[0] == '[')
        names.push_back(replace_all(name, "-", "_"));
}

}  // namespace

LineMentions selector_mentions(std::string_view line) {
    LineMentions mentions{.calls_cdt = calls_cdt(line)};
    const std::size_t open = line.find('[');
    if (open == kNowhere || open == 0 || !is_space(line[open - 1]) || line.find('#') < open - 2)
        return mentions;
    const std::size_t close = line.find(']', open);
    for_each_word(line.substr(open, close == kNowhere ? close : close - open + 1), [&](auto text) {
        const std::string_view name = leading_name(text);
        if (name.size() < text.size() && has_text("=<>!] \t", text.substr(name.size(), 1)))
            mentions.names.emplace_back(name);
    });
    return mentions;
}

LineMentions content_mentions(std::string_view line) {
    LineMentions mentions;
    add_requirement(line, mentions.names);
    // Each kind of statement looks at the whole rest of the line, so its first one is enough.
    Strings statements;
    for (std::size_t at = 0; (at = line.find('{', at)) != kNowhere; ++at) {
        std::string_view rest = line.substr(at + 1);
        if (!take_prefix(rest, "%")) {
            add_expression(trim_left(rest), mentions.names);
            continue;
        }
        rest = trim_left(rest);
        const std::string kind(rest.substr(0, 3));
        if ((at > 0 && line[at - 1] == '{') || contains(statements, kind)) continue;
        statements.push_back(kind);
        add_statement(rest, mentions);
    }
    mentions.calls_cdt = calls_cdt(line);
    return mentions;
}

ScriptMentions::ScriptMentions(const SourceFile& script) {
    require_utf8(script, "invalid-recipe");
    for (const std::string_view line : script.lines()) {
        if (script.name().ends_with(".bat")) {
            const auto parts = split(line, '%');
            for (std::size_t i = 1; i + 1 < parts.size(); ++i) names.emplace_back(parts[i]);
            continue;
        }
        // Only the first `$` of a line counts, and only before a space, `|` or `}`.
        const std::size_t dollar = line.find('$');
        if (dollar == kNowhere) continue;
        std::string_view rest = line.substr(dollar + 1);
        take_prefix(rest, "{");
        rest = trim_left(rest);
        const std::string_view name = leading_name(rest);
        if (has_text(" \t|}", rest.substr(name.size(), 1))) names.emplace_back(name);
    }
}

}  // namespace varsolve
