#pragma once

#include "cli/command.hpp"

namespace varsolve {

/// `varsolve --help`.
std::string program_help();

/// `varsolve COMMAND --help`.
std::string command_help(const Command& command);

}  // namespace varsolve
