#include "index/url.hpp"

namespace varsolve {
namespace {

bool is_host_and_port(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    return !has_text(text, "@") &&
           (colon == text.npos || text.ends_with(']') || parse_integer(text.substr(colon + 1)));
}

/// conda's tokens stand after a `t` in the path.
std::string without_tokens(std::string_view text) {
    Strings parts;
    bool is_next = false;
    for (const std::string_view part : split(text, '/')) {
        parts.emplace_back(is_next && !part.empty() ? "***" : part);
        if (!part.empty()) is_next = part == "t" && !is_next;
    }
    return join(parts, "/");
}

std::size_t start_of_query(std::string_view place) {
    return scheme_of(place).empty() ? place.size()
                                    : std::min(place.find_first_of("?#"), place.size());
}

}  // namespace

bool is_url(std::string_view text) { return is_one_of(scheme_of(text), {"http", "https", "file"}); }

std::string scheme_of(std::string_view text) {
    const std::size_t end = text.find("://");
    return end == text.npos || text.find('/') < end ? "" : to_lower(text.substr(0, end));
}

std::string shown_url(std::string_view url) {
    const std::string scheme = scheme_of(url);
    if (scheme == "file" || url.starts_with('/') || url.starts_with('.')) return std::string(url);
    const std::string_view start = url.substr(0, scheme.empty() ? 0 : scheme.size() + 3);
    std::string_view rest = url.substr(start.size());
    // A password that was typed as it is may hold any sign, so it ends at the last @.
    if (!is_host_and_port(rest.substr(0, rest.find_first_of("/?#"))))
        rest.remove_prefix(rest.rfind('@') + 1);
    return std::string(start) + without_tokens(rest.substr(0, rest.find_first_of("?#")));
}

std::string without_secrets(std::string message) {
    for (std::size_t at = 0; (at = message.find("http", at)) != message.npos; ++at) {
        const std::string word = message.substr(at, message.find_first_of(" `", at) - at);
        if (is_url(word)) message.replace(at, word.size(), shown_url(word));
    }
    return message;
}

std::string last_part(std::string_view place) {
    place = place.substr(0, start_of_query(place));
    return std::string(place.substr(place.rfind('/') + 1));
}

std::string place_below(std::string_view place, std::string_view relative) {
    const std::size_t query = start_of_query(place);
    std::string path(place.substr(0, query));
    while (path.ends_with('/')) path.pop_back();
    for (const std::string_view part : split(relative, '/')) {
        if (part == ".." && has_text(path, "/") && !path.ends_with("..")) {
            path.resize(path.rfind('/'));
        } else if (!part.empty() && part != ".") {
            path.append("/").append(part);
        }
    }
    return path.append(place.substr(query));
}

}  // namespace varsolve
