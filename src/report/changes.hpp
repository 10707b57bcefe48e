#pragma once

#include "compare/changes.hpp"
#include "report/document.hpp"

namespace varsolve {

/// "2 jobs added and 1 changed", or "no job changes".
std::string count_changes(const std::vector<JobChange>& changes);

/// {"feedstock", "kind", "job", "keys": {KEY: {"from", "to"}}}.
void to_json(Json& json, const JobChange& change);

/// One feedstock's changes, a line for each job. Jobs that change alike share their lines of keys.
std::string changes_text(const std::vector<JobChange>& changes, const Style& style);

/// Sets the document's text, Markdown and JSON to the changes of one feedstock, with `verdict` as
/// the last line of the text and the heading in Markdown.
void show_changes(Document& document, const std::vector<JobChange>& changes, std::string verdict);

}  // namespace varsolve
