#pragma once

#include <string_view>

#include "base/source_file.hpp"

namespace varsolve {

/// A file of the project's data/ folder, compiled into the program.
FilePtr embedded_file(std::string_view name);

}  // namespace varsolve
