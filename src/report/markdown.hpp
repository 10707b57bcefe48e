#pragma once

#include "report/document.hpp"

namespace varsolve {

/// Text for the middle of a line, which GitHub shows as written: no markup, link or mention.
std::string markdown_text(std::string_view text);
/// A code span.
std::string markdown_code(std::string_view text);
/// A fenced block that `text` cannot close.
std::string markdown_block(std::string_view text, std::string_view language = {});

/// A pull request comment: the findings, the command's own part, and what it was rendered with.
/// What does not fit in a comment is left out and counted.
std::string document_markdown(const Document& document);

}  // namespace varsolve
