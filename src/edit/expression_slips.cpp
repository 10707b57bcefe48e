#include "edit/expression_slips.hpp"

#include "base/text.hpp"

namespace varsolve {
namespace {

/// Longer spellings come first. Those that are right are here so that no shorter one matches them.
constexpr std::pair<std::string_view, std::string_view> kOperators[] = {
    {"===", "=="}, {"!==", "!="}, {"==", "=="}, {"!=", "!="}, {"<=", "<="}, {">=", ">="},
    {"=>", ">="},  {"=<", "<="},  {"=!", "!="}, {"<>", "!="}, {"=", "=="},  {"&&", "and"},
    {"||", "or"},  {"&", "and"},  {"|", "or"},  {"!", "not"}};

class Mender {
public:
    Mender(std::string_view text, Dialect dialect) : rest_(text), dialect_(dialect) {
        while (!rest_.empty()) {
            if (!quotation() && !word() && !symbol()) bracket();
        }
        for (; !closers_.empty(); closers_.pop_back()) {
            mended.is_certain = mended.is_certain && closers_.back() == ']';
            mended.text += closers_.back();
        }
    }

    MendedExpression mended;

private:
    std::string_view take(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    bool quotation() {
        const char quote = rest_[0];
        if (quote != '"' && quote != '\'') return false;
        const std::size_t end = rest_.find(quote, 1);
        if (end != rest_.npos) {
            mended.text += take(end + 1);
        } else {
            mended.text.append(take(rest_.find_first_of(" ,)]\"'", 1))) += quote;
            if (rest_.starts_with('"') || rest_.starts_with('\'')) take(1);
            mended.is_certain = mended.is_certain && !has_text(rest_, " ");
        }
        return true;
    }

    bool word() {
        const std::string_view text =
            take(std::ranges::find_if_not(rest_, is_word) - rest_.begin());
        const std::string lower = to_lower(text);
        mended.text += is_one_of(lower, {"and", "or", "not", "in"}) ? lower : text;
        return !text.empty();
    }

    bool symbol() {
        const auto* found = std::ranges::find_if(
            kOperators, [&](const auto& each) { return rest_.starts_with(each.first); });
        if (found == std::end(kOperators)) return false;
        const std::string_view written = take(found->first.size());
        // Jinja has filters, and named arguments.
        const bool is_jinja =
            dialect_ != Dialect::Python &&
            (written == "|" || (written == "=" && mended.text.ends_with("default")));
        const bool is_spelled_out = !is_jinja && is_letter(found->second[0]);
        if (is_spelled_out && !mended.text.empty() && !has_text(" (", {&mended.text.back(), 1}))
            mended.text += ' ';
        mended.text += is_jinja ? written : found->second;
        if (is_spelled_out && !rest_.starts_with(' ')) mended.text += ' ';
        return true;
    }

    void bracket() {
        const char c = take(1)[0];
        if (c == '(' || c == '[') closers_ += c == '(' ? ')' : ']';
        if (c == ')' || c == ']') {
            if (!closers_.ends_with(c)) {
                mended.is_certain = false;
                return;
            }
            closers_.pop_back();
        }
        mended.text += c;
    }

    std::string_view rest_;
    Dialect dialect_;
    std::string closers_;
};

}  // namespace

std::optional<Expression> try_expression(std::string_view text, Dialect dialect) {
    try {
        return parse_expression(text, dialect);
    } catch (const EvalError&) {
        return std::nullopt;
    }
}

std::optional<MendedExpression> mend_expression(std::string_view text, Dialect dialect) {
    std::string straight(text);
    for (const char* quote : {"\u201C", "\u201D"}) straight = replace_all(straight, quote, "\"");
    for (const char* quote : {"\u2018", "\u2019"}) straight = replace_all(straight, quote, "'");
    MendedExpression mended = Mender(replace_all(straight, "\u00A0", " "), dialect).mended;
    if (mended.text == text || !try_expression(mended.text, dialect)) return std::nullopt;
    return mended;
}

}  // namespace varsolve
