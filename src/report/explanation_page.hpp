#pragma once

#include <map>

#include "report/explanation.hpp"
#include "smithy/job_packages.hpp"

/// The parts of `explain --format html`.
namespace varsolve {

/// Text for an element or a quoted attribute. Line breaks stay.
std::string html_text(std::string_view text);

/// Numbers the source lines that the page leads to, and keeps each with the lines around it.
class PageSources {
public:
    /// -1 for a built-in default.
    int place(Span span);
    /// Adds "files" and "places".
    void add_to(Json& data) const;

private:
    std::vector<Span> places_;
    std::map<std::pair<const SourceFile*, int>, int> numbers_;
};

/// A value that opens its history. `platform` is a place in Matrix::platforms.
std::string value_button(std::size_t platform, std::string_view key, const Cell& cell,
                         PageSources& sources);

std::string job_grid_html(const Matrix& matrix, const std::vector<JobPackages>& packages,
                          PageSources& sources);
std::string findings_html(const std::vector<Finding>& findings, PageSources& sources);
std::string tables_html(const Explanation& explanation, PageSources& sources);

/// What the page's script shows on request, as JSON that can stand inside a script element. Call it
/// last, since it holds `sources`.
std::string page_data(const Explanation& explanation, const PageFacts& facts, PageSources& sources);

}  // namespace varsolve
