#pragma once

#include "rerender/trial.hpp"

namespace varsolve {

/// A migration, and what it does to one feedstock.
struct Migration {
    /// Without ".yaml".
    std::string name;
    bool is_applied = false;
    /// Whether the pinning has it; otherwise it is the feedstock's own.
    bool is_open = true;
    /// conda-forge's bot does not offer a paused migration, nor one that excludes the feedstock
    /// or is for a compiler that it does not use.
    bool is_paused = false;
    bool excludes_feedstock = false;
    /// The open migrations that it waits for, and those of them that the feedstock has yet to take.
    Strings waits_for;
    Strings blocked_by;
    /// From the feedstock without it to the feedstock with it.
    std::vector<JobChange> changes;
    /// Those that taking it would bring.
    std::vector<Finding> findings;
};

/// The migrations that change the jobs of a feedstock that renders, or would; in order of name.
std::vector<Migration> list_migrations(const Matrix& matrix, const LintOptions& options);

/// The name of the pinning's or the feedstock's migration that a user has typed. Throws Error, with
/// the nearest names, if there is none.
std::string migration_named(const Matrix& matrix, const std::string& typed);

/// The edits that copy these migrators from the pinning; none for one that applies already. Throws
/// Error, with the nearest names, for one that the pinning lacks.
std::vector<FileChange> adding_migrators(const Matrix& matrix, const Strings& names);

/// The edits that delete the feedstock's copies. Throws Error for a name that it has no copy of,
/// and unless `force`, for a `use_local` copy that the pinning could not give back.
std::vector<FileChange> removing_migrators(const Matrix& matrix, const Strings& names, bool force);

/// A warning for each added migrator that is paused, excludes the feedstock, or waits for one that
/// the feedstock still lacks.
std::vector<Finding> doubts_about(const Trial& trial, const LintOptions& options);

/// The line that sets the recipe's build number; the whole recipe if none is found.
Span build_number_of(const SourceFile& recipe);

}  // namespace varsolve
