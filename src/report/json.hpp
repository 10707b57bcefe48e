#pragma once

#include <nlohmann/json.hpp>

#include "report/document.hpp"

namespace varsolve {

inline Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json finding_json(const Finding& finding);

/// The fields that every command prints, then the command's own.
Json document_json(const Document& document);

/// With a last newline; `one_line` suits JSON Lines. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& json, bool one_line = false);

/// The same for a whole document.
std::string document_json_text(const Document& document, bool one_line = false);

/// {"file", "line"}, each null where there is none.
Json origin_json(Span span);

}  // namespace varsolve
