#include "syntax/template/lexer.hpp"

#include "syntax/template/budget.hpp"

namespace varsolve {
namespace {

Token take(std::string_view& rest, Token::Kind kind, std::size_t length) {
    Token token{kind, std::string(rest.substr(0, length))};
    rest.remove_prefix(length);
    return token;
}

std::size_t run_end(std::string_view text, std::size_t from, bool (*belongs)(char)) {
    while (from < text.size() && belongs(text[from])) ++from;
    return from;
}

Token read_string(std::string_view& rest) {
    static constexpr std::string_view kEscapes = "ntrabfv\\'\"";
    static constexpr std::string_view kMeanings = "\n\t\r\a\b\f\v\\'\"";
    Token token{Token::Kind::String};
    for (std::size_t at = 1; at < rest.size(); ++at) {
        if (rest[at] == rest[0]) {
            rest.remove_prefix(at + 1);
            return token;
        }
        const bool escape = rest[at] == '\\' && at + 1 < rest.size();
        if (escape && kEscapes.find(rest[at + 1]) != std::string_view::npos) {
            token.text += kMeanings[kEscapes.find(rest[++at])];
        } else if (escape && rest[at + 1] == '\n') {
            ++at;
        } else {
            token.text += rest[at];
        }
    }
    throw syntax_error("a string has no closing quote");
}

/// After a dot a number is an index, as in `pair.0.name`, and so has no fraction.
Token read_number(std::string_view& rest, bool after_dot) {
    const std::size_t whole = run_end(rest, 0, is_digit);
    if (!after_dot && whole + 1 < rest.size() && rest[whole] == '.' && is_digit(rest[whole + 1])) {
        return take(rest, Token::Kind::Float, run_end(rest, whole + 1, is_digit));
    }
    return take(rest, Token::Kind::Integer, whole);
}

Token read_symbol(std::string_view& rest) {
    if (is_one_of(rest.substr(0, 2), {"==", "!=", "<=", ">=", "//", "**"})) {
        return take(rest, Token::Kind::Symbol, 2);
    }
    if (!has_text("+-*/%~<>=.,:|()[]{}", rest.substr(0, 1))) {
        throw syntax_error(fmt::format("unexpected `{}`", first_word(rest).substr(0, 20)));
    }
    return take(rest, Token::Kind::Symbol, 1);
}

bool at_closer(std::string_view rest, std::string_view closer) {
    if (rest.starts_with('-') || rest.starts_with('+')) rest.remove_prefix(1);
    return !closer.empty() && rest.starts_with(closer);
}

}  // namespace

std::vector<Token> read_tokens(std::string_view& rest, std::string_view closer) {
    std::vector<Token> tokens;
    tokens.reserve(12);
    const std::size_t whole = rest.size();
    int brackets = 0;
    while (!(rest = trim_left(rest)).empty() && !(brackets <= 0 && at_closer(rest, closer))) {
        const std::size_t offset = whole - rest.size();
        const char first = rest[0];
        if (first == '"' || first == '\'') {
            tokens.push_back(read_string(rest));
        } else if (is_digit(first)) {
            tokens.push_back(read_number(rest, !tokens.empty() && tokens.back().text == "."));
        } else if (is_word(first)) {
            tokens.push_back(take(rest, Token::Kind::Name, run_end(rest, 0, is_word)));
        } else {
            tokens.push_back(read_symbol(rest));
            if (has_text("([{", tokens.back().text)) check_depth(++brackets);
            if (has_text(")]}", tokens.back().text)) --brackets;
        }
        tokens.back().offset = offset;
        tokens.back().length = whole - rest.size() - offset;
    }
    if (rest.empty() && !closer.empty()) throw syntax_error(fmt::format("`{}` is missing", closer));
    tokens.push_back({Token::Kind::End});
    return tokens;
}

}  // namespace varsolve
