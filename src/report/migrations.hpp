#pragma once

#include "report/document.hpp"
#include "rerender/migrations.hpp"

namespace varsolve {

/// Sets the document's text and JSON to the result of `migrate list`.
void show_migrations(Document& document, std::vector<Migration> migrations, bool verbose);

}  // namespace varsolve
