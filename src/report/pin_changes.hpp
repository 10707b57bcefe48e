#pragma once

#include "compare/pin_changes.hpp"
#include "report/document.hpp"

namespace varsolve {

/// {"key", "from", "to", "platforms", "condition", "file", "line"}.
void to_json(Json& json, const PinChange& change);

/// A line for each, such as "zlib: 1.2 -> 1.3 (linux-64, osx-64; with CUDA)". `platforms` is how
/// many were compared, so that a change on all of them need not name them.
std::string pins_text(const PinChanges& changes, std::size_t platforms, std::string_view indent);

/// The same as a Markdown list.
std::string pins_markdown(const PinChanges& changes, std::size_t platforms,
                          std::string_view indent);

}  // namespace varsolve
