#pragma once

#include "compare/blame.hpp"
#include "report/document.hpp"

namespace varsolve {

/// Sets the document's text, Markdown and JSON to the commits and what each brought.
void show_blame(Document& document, Blame blame, bool verbose);

}  // namespace varsolve
