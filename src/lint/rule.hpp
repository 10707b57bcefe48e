#pragma once

#include "lint/linter.hpp"

namespace varsolve {

/// A finding of the render itself, on the first platform that has it.
struct RenderFailure {
    const Matrix& matrix;
    const PlatformMatrix& platform;
    const Finding& finding;
    /// Such a finding marks the key that it is about.
    const SourceFile& file = *finding.where.file;
    const std::string key{finding.where.text()};
};

/// All there is to one rule. Each file of lint/rules defines one, and lint/rules.inc lists them.
struct Rule {
    std::string_view name;
    /// What its findings are unless the check says otherwise; the page says when it does.
    Severity severity = Severity::Error;
    std::string_view summary;
    /// Markdown: what is wrong, an example, and the repair.
    std::string_view page;

    /// Runs once. Neighbours in the list that name the same function share one run of it.
    void (*check)(Linter&) = nullptr;
    /// Runs for each platform that has rendered.
    void (*check_platform)(const RenderedPlatform&) = nullptr;
    /// Runs for each zip or lone key that a migrator touches on such a platform.
    void (*check_step)(const MigratorStep&) = nullptr;
    /// The edits for a failure that the render reports under this name.
    Edits (*edits)(const RenderFailure&) = nullptr;
    /// The same where the failure's line is all that they need, so that there may be no platform.
    Edits (*line_edits)(Span) = nullptr;
    /// Whether `check` runs even when the render could not start, so that there is no platform.
    bool needs_no_render = false;
    /// Where a compatibility rule has its facts from.
    std::string_view source;
};

}  // namespace varsolve
