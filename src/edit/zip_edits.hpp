#pragma once

#include "edit/edit.hpp"
#include "smithy/matrix.hpp"

namespace varsolve {

/// Edits that make a zip whole.

/// For a key that a local file sets without the rest of its zip: repeats its one value for each
/// row, or else writes the other keys for the rows that it names.
Edits complete_override(const Matrix& matrix, const SourceFile& file, const std::string& key,
                        const Strings& platforms);

/// Fills the list of `key` in `file` up to the length of the longest that is zipped with it.
Edits fill_column(const Matrix& matrix, const PlatformMatrix& platform, const SourceFile& file,
                  const std::string& key);

}  // namespace varsolve
