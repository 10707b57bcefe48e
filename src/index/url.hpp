#pragma once

#include "base/text.hpp"

namespace varsolve {

/// Whether it is an http, https or file URL.
bool is_url(std::string_view text);

/// What stands before `://`, in lower case; empty for a path or a name.
std::string scheme_of(std::string_view text);

/// A URL, path or channel name for a message: without its password, channel token and query.
std::string shown_url(std::string_view url);
/// The same for each URL in a message that quotes what the user typed.
std::string without_secrets(std::string message);

/// The last part of a path or URL.
std::string last_part(std::string_view place);

/// `relative` added to a path, or to a URL before its query. `..` goes up.
std::string place_below(std::string_view place, std::string_view relative);

}  // namespace varsolve
