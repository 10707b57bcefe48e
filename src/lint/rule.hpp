#pragma once

#include <fmt/core.h>

#include "lint/linter.hpp"

namespace varsolve {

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
    void (*check_platform)(Linter&, const RenderedPlatform&) = nullptr;
    /// The edits for a finding that the render itself reports under this name, at a place in
    /// `file`, on the first of the finding's platforms.
    Edits (*edits)(const Matrix&, const PlatformMatrix&, const SourceFile& file,
                   const Finding&) = nullptr;
    /// Whether `check` runs even when the render could not start, so that there is no platform.
    bool needs_no_render = false;
    /// Where a compatibility rule has its facts from.
    std::string_view source;
};

}  // namespace varsolve
