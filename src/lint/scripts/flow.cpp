#include "lint/scripts/flow.hpp"

namespace varsolve {
namespace {

/// Removes the variable that `text` starts with, and returns its name.
std::string_view take_variable(std::string_view& text) {
    const bool braced = text.starts_with("${");
    const char closer = braced ? '}' : text[0] == '$' ? '\0' : text[0];
    text.remove_prefix(braced ? 2 : 1);
    const std::string_view name(text.begin(), std::ranges::find_if_not(text, is_word));
    text.remove_prefix(name.size());
    // A default does not matter for a key that is set.
    if (braced && text.starts_with(":-")) text.remove_prefix(std::min(text.find('}'), text.size()));
    if (closer == '\0') return name;
    if (!text.starts_with(closer)) return {};
    text.remove_prefix(1);
    return name;
}

/// A batch condition, such as `not "%a%"=="b"`, as a shell would write it.
std::string batch_condition(std::string_view text) {
    std::string test = replace_all(text, "==", " == ") + " ";
    for (const char* equal : {" equ ", " EQU "}) test = replace_all(test, equal, " == ");
    for (const char* unequal : {" neq ", " NEQ "}) test = replace_all(test, unequal, " != ");
    if (to_lower(first_word(test)) != "not" || has_text(test, " != ")) return test;
    return replace_all(trim(test).substr(3), " == ", " != ");
}

}  // namespace

Truth ScriptFlow::next(std::string_view line) {
    const Truth reached = std::min(running_, batch_ ? next_batch(line) : next_shell(line));
    if (to_lower(first_word(line)) == "exit" && reached == Truth::Yes) running_ = Truth::No;
    if (batch_ && has_text(to_lower(line), "goto")) running_ = std::min(running_, Truth::Unknown);
    return reached;
}

Truth ScriptFlow::next_shell(std::string_view line) {
    std::string_view word = first_word(line);
    word = word.substr(0, word.find(';'));
    const std::string_view rest = trim(line.substr(word.size()));
    if (word == "if") open();
    if (word == "if" || word == "elif") {
        const std::string_view condition = rest.substr(0, rest.find(';'));
        enter(holds(condition), condition);
        const bool forks = has_text(rest, "else ") || has_text(rest, "elif ");
        const Truth reached = forks ? std::min(blocks_.back().outer, Truth::Unknown) : present();
        if (rest.ends_with(" fi") || rest.ends_with(";fi")) close();
        return reached;
    }
    if (word == "else") enter(Truth::Yes, "");
    if (word == "case") open(std::string(first_word(rest)));
    if (word == "function" || line.ends_with("()") || has_text(line, "() {")) {
        // Nothing tells whether a function is called.
        open();
        enter(Truth::Unknown, "");
    }
    const Truth reached = word == "case" ? present() : next_case(line);
    if (is_one_of(word, {"fi", "esac", "}"}) || line.ends_with("; }") || line.ends_with("; fi") ||
        line.ends_with(" esac")) {
        close();
    }
    // A group of commands: `test || {`.
    if (line.ends_with("&& {") || line.ends_with("|| {")) {
        open();
        enter(Truth::Unknown, "");
    }
    return reached;
}

Truth ScriptFlow::next_case(std::string_view line) {
    const std::string_view patterns = line.substr(0, line.find(')'));
    if (blocks_.empty() || !blocks_.back().subject || patterns == line ||
        patterns.find_first_of("(=$") != std::string_view::npos) {
        return present();
    }
    const std::string& subject = *blocks_.back().subject;
    Truth any = Truth::No;
    for (const std::string_view pattern : split(patterns, '|')) {
        any = std::max(any, matches(subject, trim(pattern), true));
    }
    enter(any, trim(patterns) == "*" ? "" : subject);
    return present();
}

Truth ScriptFlow::next_batch(std::string_view line) {
    const bool opens = line.ends_with('(');
    if (line.starts_with(')') && !opens) close();
    if (opens && !line.starts_with(')')) open();
    const std::size_t at = to_lower(line).find("if ");
    if (!opens) return at == std::string::npos ? present() : std::min(present(), Truth::Unknown);
    if (at == std::string::npos) {
        enter(Truth::Yes, "");
    } else {
        const std::string condition = batch_condition(line.substr(at + 3, line.size() - at - 4));
        enter(compares(condition, false), condition);
    }
    return present();
}

void ScriptFlow::open(std::optional<std::string> subject) {
    const Truth outer = present();
    blocks_.push_back({outer, std::min(outer, Truth::Unknown), Truth::No, std::move(subject)});
}

void ScriptFlow::enter(Truth condition, std::string_view text) {
    if (blocks_.empty()) open();
    Block& block = blocks_.back();
    const Truth chosen = std::min(opposite(block.taken), condition);
    block.taken = std::max(block.taken, condition);
    const bool by_cuda = !cuda_key_.empty() && has_text(text, cuda_key_) && !has_text(text, "!=");
    block.now = by_cuda && block.outer != Truth::No ? chosen : std::min(block.outer, chosen);
}

void ScriptFlow::close() {
    if (!blocks_.empty()) blocks_.pop_back();
}

Truth ScriptFlow::holds(std::string_view condition) const {
    const bool any = has_text(condition, "||");
    if (any && has_text(condition, "&&")) return Truth::Unknown;
    const std::string tests = replace_all(condition, any ? "||" : "&&", "\n");
    Truth result = any ? Truth::No : Truth::Yes;
    for (const std::string_view test : split(tests, '\n')) {
        const Truth truth = compares(test, has_text(condition, "[["));
        result = any ? std::max(result, truth) : std::min(result, truth);
    }
    return result;
}

Truth ScriptFlow::compares(std::string_view test, bool globs) const {
    auto words = split_words(test);
    std::erase_if(words, [](auto word) { return is_one_of(word, {"[[", "]]", "[", "]", "test"}); });
    if (words.size() != 3 || !is_one_of(words[1], {"==", "=", "!="})) return Truth::Unknown;
    const Truth same = matches(words[0], words[2], globs);
    return words[1] == "!=" ? opposite(same) : same;
}

Truth ScriptFlow::matches(std::string_view word, std::string_view pattern, bool globs) const {
    const auto left = expand(word, false);
    const auto right = expand(pattern, globs);
    if (!left || !right) return Truth::Unknown;
    return truth_of(globs ? matches_pattern(*right, *left) : left == right);
}

std::optional<std::string> ScriptFlow::expand(std::string_view word, bool globs) const {
    std::string text;
    bool quoted = false;
    while (!word.empty()) {
        const char c = word.front();
        if (batch_ ? c == '%' || c == '!' : c == '$') {
            const auto key = row_.find(take_variable(word));
            if (key == row_.end()) return std::nullopt;
            text += key->second->text;
            continue;
        }
        word.remove_prefix(1);
        if (has_text("()`\\{", {&c, 1})) return std::nullopt;
        if (c == '"' || c == '\'') {
            quoted = !quoted;
        } else {
            if (globs && quoted) text += '\\';
            text += c;
        }
    }
    return text;
}

}  // namespace varsolve
