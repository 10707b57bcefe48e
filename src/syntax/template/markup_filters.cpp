#include "syntax/template/filters.hpp"

#include <nlohmann/json.hpp>

#include "syntax/template/budget.hpp"
#include "syntax/template/operators.hpp"

namespace varsolve {
namespace {

constexpr std::pair<std::string_view, std::string_view> kHtmlEscapes[] = {
    {"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"'", "&#39;"}, {"\"", "&#34;"}};

/// Of HTML's many character references, this knows those that html_escaped writes, and `&quot;`.
std::string html_unescaped(std::string_view text) {
    std::string result;
    for (std::size_t at = 0; (at = text.find('&')) != std::string_view::npos;) {
        result += text.substr(0, at);
        text.remove_prefix(at);
        std::pair<std::string_view, std::string_view> found{"&", "&"};
        for (const auto& escape : kHtmlEscapes) {
            if (text.starts_with(escape.second)) found = escape;
        }
        if (text.starts_with("&quot;")) found = {"\"", "&quot;"};
        if (found.second == "&" && text.size() > 2 &&
            (text[1] == '#' || (is_letter(text[1]) && is_letter(text[2]))))
            throw not_supported("`striptags` of this character reference");
        result += found.first;
        text.remove_prefix(found.second.size());
    }
    return result.append(text);
}

std::string without_tags(std::string_view text) {
    std::string kept;
    for (std::size_t open = 0; (open = text.find('<')) != std::string_view::npos;) {
        const bool is_comment = text.substr(open, 4) == "<!--";
        const std::size_t close = is_comment ? text.find("-->", open + 4) : text.find('>', open);
        if (close == std::string_view::npos) break;
        kept += text.substr(0, open);
        text.remove_prefix(close + (is_comment ? 3 : 1));
    }
    const auto words = split_words(kept.append(text));
    return html_unescaped(join({words.begin(), words.end()}, " "));
}

std::string xml_attributes(const FilterCall& call) {
    if (call.subject.as_dict() == nullptr) throw type_error("`xmlattr` needs a dict");
    std::string text;
    for (const auto& [key, value] : call.subject.as_dict()->items) {
        if (value.is_none() || value.undefined() != nullptr) continue;
        if (key.str().find_first_of(" \t\n\r\f\v/>=") != std::string::npos)
            throw type_error(fmt::format("{} cannot name an attribute", key.repr()));
        text += fmt::format(R"( {}="{}")", html_escaped(key.str()), html_escaped(value.str()));
    }
    return call.flag(0, "autospace", true) ? text : text.erase(0, 1);
}

std::string url_quoted(std::string_view text, bool in_query) {
    std::string encoded;
    for (const char c : text) {
        if (is_word(c) || has_text(".-~", {&c, 1}) || (c == '/' && !in_query)) {
            encoded += c;
        } else {
            encoded += c == ' ' && in_query ? "+" : fmt::format("%{:02X}", std::uint8_t(c));
        }
    }
    return encoded;
}

std::string url_encoded(const Value& value) {
    if (value.as_dict() == nullptr && value.as_list() == nullptr)
        return url_quoted(value.str(), false);
    Strings fields;
    for (const Value& pair :
         elements_of(value.as_dict() != nullptr ? *call_method(value, "items", {}) : value)) {
        const Values parts = elements_of(pair);
        if (parts.size() != 2) throw type_error("`urlencode` needs pairs");
        fields.push_back(url_quoted(parts[0].str(), true) + "=" + url_quoted(parts[1].str(), true));
    }
    return join(fields, "&");
}

/// The value with the keys of each dict in order, as json.dumps and pprint write them.
Value with_sorted_keys(const Value& value, int depth = 0) {
    check_depth(depth);
    if (const ListData* list = value.as_list()) {
        Values items = elements_of(value);
        for (Value& item : items) item = with_sorted_keys(item, depth + 1);
        return Value::list(std::move(items), list->tuple);
    }
    if (value.as_dict() == nullptr) return value;
    Values keys = elements_of(value);
    std::ranges::stable_sort(keys, less_than);
    std::vector<std::pair<Value, Value>> items;
    for (const Value& key : keys)
        items.emplace_back(key, with_sorted_keys(*item_of(value, key), depth + 1));
    return Value::dict(std::move(items));
}

/// `margin` is the line end and indent of the value's own line; empty to write it all in one.
std::string json_of(const Value& value, const std::string& margin, const std::string& step) {
    if (const std::string* text = value.text())
        return nlohmann::json(*text).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
    if (value.is_none()) return "null";
    if (value.number()) return to_lower(value.str());
    const std::string inner = margin + step;
    Strings parts;
    if (const DictData* dict = value.as_dict()) {
        for (const auto& [key, item] : dict->items) {
            const Value name = key.text() != nullptr ? key : Value(json_of(key, "", ""));
            parts.push_back(json_of(name, "", "") + ": " + json_of(item, inner, step));
        }
    } else if (const ListData* list = value.as_list()) {
        for (const Value& item : list->items) parts.push_back(json_of(item, inner, step));
    } else {
        throw type_error(fmt::format("JSON has no {}", value.type_name()));
    }
    Budget::spend_bytes((parts.size() + 1) * inner.size());
    const std::string body =
        parts.empty() ? "" : inner + join(parts, margin.empty() ? ", " : "," + inner) + margin;
    return value.as_dict() != nullptr ? "{" + body + "}" : "[" + body + "]";
}

std::string html_safe_json(const FilterCall& call) {
    const Value indent = call.arguments.get(0, "indent", {});
    std::string step;
    if (!indent.is_none())
        step = indent.integer() ? repeated(" ", *indent.integer()) : indent.str();
    std::string text = json_of(with_sorted_keys(call.subject), indent.is_none() ? "" : "\n", step);
    for (const char sign : {'<', '>', '&', '\''})
        text = replace_all(text, {&sign, 1}, fmt::format("\\u{:04x}", int{sign}));
    return text;
}

std::string pretty_printed(const Value& value) {
    constexpr std::size_t kWidth = 80;
    std::string text = with_sorted_keys(value).repr();
    if (text.size() > kWidth) throw not_supported("`pprint` of more than one line");
    return text;
}

}  // namespace

std::string html_escaped(std::string_view text) {
    std::string result(text);
    for (const auto& [sign, escape] : kHtmlEscapes) result = replace_all(result, sign, escape);
    Budget::spend_bytes(result.size());
    return result;
}

std::optional<Value> markup_filter(const FilterCall& call) {
    if (is_one_of(call.name, {"e", "escape", "forceescape"})) return html_escaped(call.text());
    if (call.name == "striptags") return without_tags(call.text());
    if (call.name == "xmlattr") return xml_attributes(call);
    if (call.name == "urlencode") return url_encoded(call.subject);
    if (call.name == "urlize") return with_links(call);
    if (call.name == "tojson") return html_safe_json(call);
    if (call.name == "pprint") return pretty_printed(call.subject);
    return std::nullopt;
}

}  // namespace varsolve
