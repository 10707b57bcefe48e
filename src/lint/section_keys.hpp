#pragma once

#include "lint/linter.hpp"
#include "syntax/yaml/outline.hpp"

namespace varsolve {

/// A key of a recipe or a migrator that shapes the matrix, and the one section that it is read in.
struct SectionKey {
    std::string_view key;
    /// The key above it. Empty for the top of the file, or of an output.
    std::string_view section;
};

/// The recipe and the feedstock's migrators, each with its keys.
std::vector<std::pair<const SourceFile*, std::vector<SectionKey>>> sectioned_files(
    const Inputs& inputs);

/// The section that the line stands in. Nothing where its keys are the author's own, as in `extra`.
std::optional<std::string_view> section_of(const OutlineLine& line);

}  // namespace varsolve
