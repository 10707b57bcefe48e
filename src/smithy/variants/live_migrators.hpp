#pragma once

#include "feedstock/inputs.hpp"
#include "smithy/variants/entry.hpp"

namespace varsolve {

/// What identifies a migrator, read with no selector applied.
struct MigratorHeader {
    explicit MigratorHeader(const SourceFile& file);

    std::optional<Cell> timestamp;
    std::optional<Cell> number;
    /// The key, if its value is true.
    std::optional<Cell> use_local;
};

/// What a rerender does with one migrator of the feedstock, as conda-smithy's set_migration_fns
/// decides it.
struct MigratorChoice {
    /// The feedstock's file.
    FilePtr local;
    /// The pinning's file of the same name, if any.
    FilePtr global;
    /// One of the two; null if the migration is finished, and a rerender deletes `local`.
    FilePtr applied;
};

std::vector<MigratorChoice> choose_migrators(const Inputs& inputs);

}  // namespace varsolve
