#pragma once

#include "feedstock/inputs.hpp"

namespace varsolve {

/// The name of the file that a tool would read, if `name` looks meant for it: conda-forge.yml for
/// conda_forge.yaml, and for conda-forge.yml itself. Empty for any other name, and for a backup.
std::string_view meant_name(std::string_view name);

/// Whether it has a migrator's keys.
bool reads_like_migrator(const SourceFile& file);

/// Adds what only lint reads: the committed job files, and the files that nothing reads though they
/// are named like a config or written like a migrator.
void add_files_for_lint(Inputs& inputs, const Tree& tree);

}  // namespace varsolve
