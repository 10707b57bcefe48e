#pragma once

#include "base/text.hpp"

namespace varsolve {

/// Whole lines of output in a `--format`, with nothing left in them that a CI runner obeys. GitHub
/// takes a line that starts with `::` for a command, and `##[` anywhere; Azure takes `##vso[`.
/// JSON and HTML keep their meaning. In the github format, lines may start with `::`.
std::string without_workflow_commands(std::string_view text, std::string_view format);

}  // namespace varsolve
