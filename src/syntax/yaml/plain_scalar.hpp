#pragma once

#include <string_view>

namespace varsolve {

/// What PyYAML, which follows YAML 1.1, makes of text that has no quotes.
bool reads_as_boolean(std::string_view text);
bool reads_as_number_or_date(std::string_view text);

}  // namespace varsolve
