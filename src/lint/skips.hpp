#pragma once

#include "lint/rule.hpp"

namespace varsolve {

/// A skip as a message quotes it: its selector in meta.yaml, and otherwise its value.
Span skip_condition(Span skip);

/// Whether the line holds a recipe's `skip`, or one of its conditions.
bool is_skip_line(Span line);

/// Puts a version that is offered in the place of one that a skip names.
Edit rename_version(Span version, const std::string& offered);

/// A skip that takes away CUDA builds.
struct CudaSkip {
    /// Of the recipe's skips that do, one that tests the key; a platform's own skip comes last.
    static std::optional<CudaSkip> find(const Linter& linter);

    Span condition;
    Cells removed;
    Strings platforms;

    /// The numbers in quotes, which in a test of the CUDA key are CUDA versions.
    std::vector<Span> versions() const;
    /// Points the fault at it, and offers a version that is skipped for one that no row has.
    void blame(Fault& fault) const;
};

}  // namespace varsolve
