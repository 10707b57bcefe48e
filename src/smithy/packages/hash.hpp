#pragma once

#include <map>
#include <string>
#include <string_view>

namespace varsolve {

/// Each key, with its value as JSON.
using HashInput = std::map<std::string, std::string>;

std::string json_quoted(std::string_view text);

/// As Python's json.dumps writes it with sorted keys, which both build tools hash.
std::string hash_input_text(const HashInput& input);

/// The first seven digits of the text's SHA-1.
std::string package_hash(std::string_view text);

}  // namespace varsolve
