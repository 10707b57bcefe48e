#pragma once

#include "base/text.hpp"

namespace varsolve {

struct ProgramResult {
    /// Why it could not be started; empty if it ran.
    std::string failure;
    bool succeeded = false;
    std::string out;
    std::string err;
};

/// Runs a program from PATH, with no shell, and waits for it. It gets our environment without the
/// variables in `withheld`.
ProgramResult run_program(Strings words, const Strings& withheld = {});

}  // namespace varsolve
