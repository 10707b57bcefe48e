#include "index/as_of.hpp"

#include <ctime>

#include "base/text.hpp"

namespace varsolve {

std::optional<std::int64_t> parse_as_of(std::string_view text) {
    const std::string whole = replace_all(trim(text), " ", "T");
    if (whole.find('-') != 4) return std::nullopt;
    for (const char* format : {"%FT%T%z", "%FT%T", "%FT%R%z", "%FT%R", "%F"}) {
        std::tm time{};
        const char* end = ::strptime(whole.c_str(), format, &time);
        if (end == nullptr || *end != '\0') continue;
        const int day = time.tm_mday;
        const std::int64_t offset = time.tm_gmtoff;
        const std::int64_t seconds = ::timegm(&time) - offset;
        // timegm moves 30 February into March.
        if (time.tm_mday == day) return seconds * 1000;
    }
    return std::nullopt;
}

}  // namespace varsolve
