#pragma once

#include "cli/command.hpp"
#include "report/document.hpp"
#include "smithy/matrix.hpp"

namespace varsolve {

/// --format, offering text, json and the formats in `more`: markdown, html, github, sarif, or a
/// name in Document::other_formats.
Flags format_flag(const Strings& more = {});

/// --verbose, for the commands that show how jobs change.
Flags verbose_flag();

/// The call's --format, or "text".
std::string format_of(const Call& call);

/// The conda-smithy version that the call asks for.
std::string emulation_named_by(const Call& call);

/// Names the pinning on stderr, unless the call's format has a field for it.
void remark_pinning(const Call& call, const std::string& pinning);

/// A document that names the pinning of `inputs`.
Document document_for(const Inputs& inputs, std::vector<Finding> findings = {});

/// Adds a note if `inputs` are a feedstock's recipe folder, read as a bare recipe.
void note_if_without_feedstock(const Inputs& inputs, std::vector<Finding>& findings);

/// The document of a render, with that note where it applies.
Document document_for(const Matrix& matrix, std::vector<Finding> findings);

/// Prints the document in the call's format: results to stdout, everything else to stderr.
/// Fills in `emulates` from the call.
void print(const Call& call, Document document);

/// Prints the error that ended a command.
void print_failure(const Call& call, const Error& error);

/// Writes whole lines of a format to stdout at once, with no workflow command but annotations.
/// Throws Error if that fails.
void write_result(std::string_view text, std::string_view format = "text");
/// For a text that is all that a call gives and quotes nobody, such as the help.
Exit print_only(std::string_view text);
/// Writes to stderr, with no workflow command.
void write_remark(std::string_view text);

/// Colour for a terminal, unless NO_COLOR is set.
Style result_style();

/// Exit::Failed if a finding is an error, or with `strict` a warning; otherwise Exit::Fine.
Exit exit_for(const std::vector<Finding>& findings, bool strict = false);

}  // namespace varsolve
