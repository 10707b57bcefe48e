#pragma once

#include "lint/fault.hpp"

/// Edits that make a zip whole.
namespace varsolve {

/// The file as the platform reads it; null if it does not parse there.
ConfigPtr config_on(const PlatformMatrix& platform, const SourceFile& file, const Matrix& matrix);

/// For a key that a local file sets without the rest of its zip: repeats its one value for each
/// row, or else writes the other keys for the rows that it names.
Edits complete_override(const Examination& examination, const SourceFile& file,
                        const std::string& key, const Strings& platforms);

/// Fills the list of `key` in `file` up to the length of the longest that is zipped with it.
Edits fill_column(const Scene& scene, const SourceFile& file, const std::string& key);

}  // namespace varsolve
