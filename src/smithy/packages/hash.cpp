#include "smithy/packages/hash.hpp"

#include <sha1.h>

#include <array>
#include <cstdint>

namespace varsolve {

std::string json_quoted(std::string_view text) {
    std::string result = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\') result += '\\';
        result += c;
    }
    return result + '"';
}

std::string hash_input_text(const HashInput& input) {
    std::string text = "{";
    for (const auto& [key, value] : input)
        text.append(text.size() > 1 ? ", " : "").append(json_quoted(key)).append(": ") += value;
    return text + "}";
}

std::string package_hash(std::string_view text) {
    std::array<char, SHA1_DIGEST_STRING_LENGTH> digest{};
    SHA1Data(reinterpret_cast<const std::uint8_t*>(text.data()), text.size(), digest.data());
    return {digest.data(), 7};
}

}  // namespace varsolve
