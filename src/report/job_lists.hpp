#pragma once

#include "report/document.hpp"
#include "rerender/rerender.hpp"

namespace varsolve {

/// Adds the job lists to the result of `check`: what differs, and what was not compared. With
/// `names_jobs` the text has a line for each job, and otherwise one for each list.
void show_lists(Document& document, const ListUpdate& lists, bool names_jobs);

/// An error for each difference and a note for what was not compared, for formats that hold only
/// findings.
std::vector<Finding> list_findings(const ListUpdate& lists, const Tree& tree,
                                   const std::string& feedstock);

/// What was written, in a line; then the command that adds the new files to git.
std::string rerender_text(const Rerender& rerender, const std::string& root, bool is_dry_run);

/// Adds "written", "deleted" and "new_files", and for a dry run "diff".
void add_rerender_json(Json& json, const std::vector<FileChange>& changes, bool is_dry_run);

}  // namespace varsolve
