#pragma once

#include "edit/edit.hpp"

namespace varsolve {

/// The lines whose indent, dash or colon is unlike that of their neighbours, in the file's order.
/// Selectors can make such a line harmless, so a rule reports one only where the render has
/// failed on it or misread it.
const std::vector<Slip>& layout_slips(const SourceFile& file);

/// The undoing of those that are nearest to a line on which YAML, or what reads it, has failed.
Edits undo_layout_near(Span failure);

/// Gives the line this indent.
Slip reindent(const SourceFile& file, int line, std::size_t columns, std::string remark);

}  // namespace varsolve
