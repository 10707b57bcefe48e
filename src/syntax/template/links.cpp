#include "syntax/template/filters.hpp"

#include "syntax/template/budget.hpp"
#include "syntax/template/operators.hpp"

namespace varsolve {
namespace {

bool is_run_of(std::string_view text, bool (*belongs)(char), std::size_t fewest, std::size_t most) {
    return text.size() >= fewest && text.size() <= most && std::ranges::all_of(text, belongs);
}

bool is_in_host_name(char c) { return is_word(c) || c == '%' || c == '-'; }

bool is_web_address(std::string_view word) {
    const std::string lower = to_lower(word);
    std::string_view host = lower;
    const bool has_scheme = host.starts_with("http://") || host.starts_with("https://");
    const bool has_start = has_scheme || host.starts_with("www.");
    if (has_start) host.remove_prefix(has_scheme ? host.find("//") + 2 : 4);
    if (has_scheme && host.starts_with('[')) throw not_supported("`urlize` of an IPv6 address");
    host = host.substr(0, host.find_first_of("/?#"));
    if (const std::size_t colon = host.find(':'); colon != std::string_view::npos) {
        if (!is_run_of(host.substr(colon + 1), is_digit, 1, 5)) return false;
        host = host.substr(0, colon);
    }
    const auto labels = split(host, '.');
    const auto all_are = [&](bool (*belongs)(char), std::size_t fewest, std::size_t most) {
        return std::ranges::all_of(labels, [&](std::string_view label) {
            return is_run_of(label, belongs, fewest, most);
        });
    };
    if (!has_start) {
        return labels.size() > 1 && all_are(is_in_host_name, 2, 63) &&
               is_one_of(labels.back(), {"com", "net", "int", "edu", "gov", "org", "info", "mil"});
    }
    if (has_scheme && labels.size() == 4 && all_are(is_digit, 1, 3)) return true;
    const std::string_view last = labels.back();
    return all_are(is_in_host_name, 1, host.size()) &&
           (is_run_of(last, is_letter, 2, 63) ||
            (last.starts_with("xn--") && last.size() > 5 && !has_text(last.substr(4), "-")));
}

bool is_mail_address(std::string_view word) {
    const std::size_t at = word.rfind('@');
    if (at == 0 || at == std::string_view::npos) return false;
    const std::string_view host = word.substr(at + 1);
    const std::size_t dot = host.rfind('.');
    return dot != std::string_view::npos && is_word(host[0]) &&
           is_run_of(host.substr(dot + 1), is_word, 1, host.size()) &&
           std::ranges::all_of(host, [](char c) { return is_word(c) || c == '.' || c == '-'; });
}

std::size_t count_of(std::string_view text, std::string_view part) {
    return (text.size() - replace_all(text, part, "").size()) / part.size();
}

/// An escaped word without the punctuation around it. A bracket that it opens is kept closed.
std::string_view bare_word(std::string_view word) {
    while (word.starts_with('(') || word.starts_with("&lt;"))
        word.remove_prefix(word[0] == '(' ? 1 : 4);
    std::string_view bare = word;
    while (!bare.empty() &&
           (has_text(").,", bare.substr(bare.size() - 1)) || bare.ends_with("&gt;")))
        bare.remove_suffix(bare.back() == ';' ? 4 : 1);
    for (const auto& [open, close] :
         {std::pair<std::string_view, std::string_view>("(", ")"), {"&lt;", "&gt;"}}) {
        std::size_t opened = count_of(bare, open);
        if (opened <= count_of(bare, close)) continue;
        for (std::size_t at = 0; opened > 0 && (at = word.find(close, bare.size())) != word.npos;
             --opened)
            bare = word.substr(0, at + close.size());
    }
    return bare;
}

class Linker {
public:
    explicit Linker(const FilterCall& call) : longest_(call.integer(0, "trim_url_limit", -1)) {
        const auto option = [&](std::size_t index, std::string_view name) {
            const Value value = call.arguments.get(index, name, {});
            return value.truthy() ? html_escaped(value.str()) : "";
        };
        const std::string given = option(3, "rel") + (call.flag(1, "nofollow") ? " nofollow" : "");
        Strings relations{"noopener"};
        for (const std::string_view word : split_words(given)) add_once(relations, word);
        std::ranges::sort(relations);
        attributes_ = fmt::format(R"( rel="{}")", join(relations, " "));
        if (const std::string target = option(2, "target"); !target.empty())
            attributes_ += fmt::format(R"( target="{}")", target);
        if (const Value schemes = call.arguments.get(4, "extra_schemes", {}); schemes.truthy())
            schemes_ = elements_of(schemes);
    }

    std::string link(std::string_view word) const {
        Budget::spend_steps(schemes_.size() + 1);
        Budget::spend_bytes(attributes_.size());
        const auto anchor = [](auto scheme, auto address, auto attributes, auto shown) {
            return fmt::format(R"(<a href="{}{}"{}>{}</a>)", scheme, address, attributes, shown);
        };
        if (is_web_address(word)) {
            const bool has_scheme = word.starts_with("http://") || word.starts_with("https://");
            const bool is_long = longest_ >= 0 && std::ssize(word) > longest_;
            return anchor(has_scheme ? "" : "https://", word, attributes_,
                          std::string(word.substr(0, longest_)) + (is_long ? "..." : ""));
        }
        if (word.starts_with("mailto:") && is_mail_address(word.substr(7)))
            return anchor("", word, "", word.substr(7));
        if (!word.starts_with("www.") && !word.starts_with('@') && !has_text(word, ":") &&
            is_mail_address(word))
            return anchor("mailto:", word, "", word);
        for (const Value& scheme : schemes_) {
            if (word != scheme.str() && word.starts_with(scheme.str()))
                return anchor("", word, attributes_, word);
        }
        return std::string(word);
    }

private:
    std::int64_t longest_;
    std::string attributes_;
    Values schemes_;
};

}  // namespace

std::string with_links(const FilterCall& call) {
    const Linker linker(call);
    const std::string text = html_escaped(ascii_text(call));
    std::string result;
    const char* done = text.data();
    for (const std::string_view word : split_words(text)) {
        const std::string_view bare = bare_word(word);
        result.append(done, bare.data()).append(linker.link(bare));
        done = bare.data() + bare.size();
    }
    return result.append(done, text.data() + text.size());
}

}  // namespace varsolve
