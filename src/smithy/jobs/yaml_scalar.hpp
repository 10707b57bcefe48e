#pragma once

#include "smithy/variants/entry.hpp"

/// Scalars as PyYAML writes them. yaml-cpp's emitter quotes and folds by other rules.
namespace varsolve {

/// Whether `scalar_text` can write the cell: printable ASCII on one line.
bool is_writable(const Cell& cell);

/// `text` in quotes if it would otherwise be read as something else, and folded as it would be
/// after a list's dash at the left margin.
std::string scalar_text(std::string_view text);

}  // namespace varsolve
