#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace varsolve {

/// An ISO 8601 date or time as milliseconds since 1970. A date is its first moment, and a time
/// without an offset is UTC.
std::optional<std::int64_t> parse_as_of(std::string_view text);

}  // namespace varsolve
