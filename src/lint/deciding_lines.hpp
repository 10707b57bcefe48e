#pragma once

#include <vector>

#include "base/source_file.hpp"

namespace varsolve {

/// The lines that decide whether a line counts: itself, the `if`s around it, and those that define
/// the names in them.
std::vector<int> deciding_lines(const SourceFile& recipe, int number);

}  // namespace varsolve
