#pragma once

#include <exception>

#include "base/finding.hpp"

namespace varsolve {

/// The process's exit codes.
enum class Exit {
    Fine = 0,
    /// Drift, an error-level finding, a feedstock on which conda-smithy fails, no valid answer.
    Failed = 1,
    /// The call is wrong, or a file is missing or past a limit.
    BadCall = 2,
    /// The input uses something that varsolve cannot evaluate.
    Unsupported = 3,
    /// A bug in varsolve itself.
    Bug = 4,
};

/// The only exception that varsolve throws on purpose.
class Error : public std::exception {
public:
    Error(Exit exit, Finding finding) : exit_(exit), finding_(std::move(finding)) {}

    const char* what() const noexcept override { return finding_.message.c_str(); }
    Exit exit() const { return exit_; }
    const Finding& finding() const { return finding_; }
    Finding& finding() { return finding_; }

    /// This error with one more culprit, and what to say beside it.
    Error blaming(Span culprit, std::string remark) && {
        finding_.culprits.emplace_back(culprit, std::move(remark));
        return std::move(*this);
    }

private:
    Exit exit_;
    Finding finding_;
};

/// Input on which conda-smithy fails. `advice` says what to do.
Error invalid(std::string rule, Label where, std::string message, std::string advice = {});
Error bad_call(std::string message, std::string advice = {}, Label where = {});
Error past_limit(Label where, std::string message);
/// Throws past_limit if `size` is over `limit`, which counts `unit`.
void check_limit(std::size_t size, std::size_t limit, std::string_view unit, Span where);
Error unsupported(Label where, std::string message);

/// The std::exception that is being handled, as an Error. Call it inside a catch block.
Error current_error();

}  // namespace varsolve
