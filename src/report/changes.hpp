#pragma once

#include "compare/changes.hpp"
#include "report/document.hpp"

namespace varsolve {

/// "2 jobs added, 5 renamed and 1 changed", or "no job changes".
std::string count_changes(const std::vector<JobChange>& changes);

/// {"feedstock", "kind", "job", "keys": {KEY: {"from", "to"}}, "causes": [{"key", "file",
/// "line"}]}.
void to_json(Json& json, const JobChange& change);

/// One feedstock's changes, a line for each cause with its number of jobs. With `verbose`, every
/// job follows, with its keys. A job that has no cause is always listed.
std::string changes_text(const std::vector<JobChange>& changes, const Style& style,
                         bool verbose = false);

/// Sets the document's text, Markdown and JSON to the changes of one feedstock, with `verdict` as
/// the last line of the text and the heading in Markdown.
void show_changes(Document& document, const std::vector<JobChange>& changes, std::string verdict,
                  bool verbose = false);

}  // namespace varsolve
