#pragma once

#include "report/document.hpp"
#include "solve/environments/resolution.hpp"

namespace varsolve {

/// Gives the document the jobs' verdicts and findings. With `verbose`, text has each package's
/// final name and run requirements too.
void show_resolution(Document& document, Resolution resolution, const std::string& feedstock,
                     bool verbose);

}  // namespace varsolve
