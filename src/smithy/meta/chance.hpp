#pragma once

#include "smithy/meta/package.hpp"
#include "smithy/meta/text.hpp"

/// conda-build does not count `py`, `np` or PY_VER as a use of the key behind it. If nothing else
/// uses that key, it reads the recipe at whichever value comes first out of a Python set.
namespace varsolve {

/// The lines of meta.yaml that read a key under such a name.
struct IndirectReads {
    explicit IndirectReads(const SourceFile& recipe);

    std::map<std::string_view, std::vector<int>> lines_by_key;
};

/// All of a rendered recipe that bears on the job files, as a text to compare.
std::string job_shape(const RecipeTarget& target, MetaText& text, const MetaDocument& document);

/// The first line that reads `key` and that the two documents disagree on, or else the first that
/// reads it at all.
Span deciding_line(const SourceFile& recipe, std::string_view key, const MetaDocument& one,
                   const MetaDocument& other);

}  // namespace varsolve
