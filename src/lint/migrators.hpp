#pragma once

#include "lint/rule.hpp"

namespace varsolve {

/// What the rules about a migrator's effect share. All of it is read from the step's decisions.

/// A row that a migrator takes away, and that nothing later brings back.
struct LostRow {
    Row row;
    /// The decision on its main key, or else on another of its values.
    const Decision* decision;
    /// The migrator's value that takes its place.
    const Cell* winner;
    /// Whether key_remove names it.
    bool is_named;
};

std::vector<LostRow> lost_rows(const MigratorStep& step);

/// The migrator's last value of the main key, or else of another key of the zip.
const Cell& last_own_value(const MigratorStep& step);

/// A fault that blames a value of the step's migrator, and whose edits withdraw that migrator.
/// `key` is the one that the fault is about.
Fault& report_step(const MigratorStep& step, const std::string& key, const Cell& blamed,
                   std::string message);

/// Reports each of the migrator's values that a higher one keeps out of the jobs, if that one is
/// from an earlier migrator, or else if it is from the pinning.
void report_beaten_values(const MigratorStep& step, bool by_migrator);

/// "cuda_compiler_version 9.2 and 10.0". A row whose main value is still built is spelled out.
std::string rows_in_words(const MigratorStep& step, const WantedBuilds& builds);

/// Says which copy of a migrator applies, if the feedstock's differs from it.
Strings copy_remarks(const Matrix& matrix, const SourceFile* applied);

/// What a migrator of the feedstock asks for and the recipe does not get, since a rerender deletes
/// it or applies the pinning's copy in its place.
struct UnmetRequests {
    UnmetRequests(const RenderedPlatform& platform, const MigratorChoice& choice);

    Strings keys;
    WantedBuilds builds;
    /// Whether one of them is newer than every value that the key has.
    bool is_ahead = false;

    /// The message is "`cause` KEY VALUES will not be built". There must be a build.
    Fault& report(const RenderedPlatform& platform, std::string_view cause) const;
};

}  // namespace varsolve
