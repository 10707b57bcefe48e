#pragma once

#include "explain/explain.hpp"
#include "report/document.hpp"
#include "smithy/job_packages.hpp"

namespace varsolve {

/// With a question of why not, only the answers; the page and the JSON also hold the tables.
std::string explanation_text(const Explanation& explanation, const Style& style);

/// Adds "platforms", and "why_not" if that was asked.
void add_explanation(Json& json, const Explanation& explanation);

/// What the page shows beside the explanation.
struct PageFacts {
    const Solution& solution;
    std::vector<JobPackages> packages;
    /// Lint's, with their repairs.
    std::vector<Finding> findings;
};

/// One page that needs no other file. `document` gives the pinning and the variant files.
std::string explanation_html(const Explanation& explanation, const PageFacts& facts,
                             const Document& document);

/// "12 jobs", or why there are none.
std::string platform_summary(const PlatformMatrix& platform);

/// "the pinning's cuda110.yaml:41".
std::string origin_in_words(Span span);

/// The files that follow the step and leave the table as it is. A long list ends in "9 more".
Strings idle_files_after(const TraceStep& step);

}  // namespace varsolve
