#include "report/explanation_page.hpp"

#include <set>

namespace varsolve {
namespace {

/// The keys that tell a platform's jobs or variants apart, those in the jobs' names first.
Strings grid_columns(const Matrix& matrix) {
    std::set<std::string> named;
    std::set<std::string> others;
    for (const PlatformMatrix& platform : matrix.platforms) {
        for (const Job& job : platform.jobs) {
            for (const auto& [key, cells] : job.values) {
                const Cells* first = platform.jobs.front().find(key);
                if (cells.size() > 1 || first == nullptr || texts(*first) != texts(cells))
                    (contains(job.name_keys, key) ? named : others).insert(key);
            }
        }
    }
    Strings columns(named.begin(), named.end());
    for (const std::string& key : others) {
        if (!named.contains(key)) columns.push_back(key);
    }
    return columns;
}

/// A browser lays out only the rows in view if it need not measure the others, so the widths are
/// given, in characters.
std::string column_widths(const Matrix& matrix, const Strings& columns) {
    constexpr std::size_t kWidest = 48;
    std::vector<std::size_t> widths{sizeof "platform"};
    for (const std::string& key : columns) widths.push_back(key.size() + 1);
    for (const PlatformMatrix& platform : matrix.platforms) {
        for (const Job& job : platform.jobs) {
            widths[0] = std::max(widths[0], job.platform.str().size() + 1);
            for (std::size_t i = 0; i < columns.size(); ++i) {
                const Cells* cells = job.find(columns[i]);
                if (cells == nullptr) continue;
                widths[i + 1] = std::max(widths[i + 1], join(texts(*cells), ", ").size() + 1);
            }
        }
    }
    std::string listed;
    std::size_t total = 0;
    for (const std::size_t width : widths) {
        const std::size_t padded = std::min(width, kWidest) + 2;
        listed += fmt::format(" {}ch", padded);
        total += padded;
    }
    return fmt::format("--columns:{};--total:{}ch", listed, total);
}

std::string packages_cell(const JobPackages* made) {
    if (made == nullptr) return "<td class=\"dim\">not read</td>";
    if (made->failure) return "<td class=\"missing\">not known; see the findings</td>";
    Strings names;
    for (const OutputPackage& package : made->packages) add_once(names, package.name);
    return fmt::format("<td class=\"dim\">{}</td>",
                       names.empty() ? "none" : html_text(join_few(names)));
}

std::string platforms_without_jobs(const Matrix& matrix) {
    std::string result;
    for (const PlatformMatrix& platform : matrix.platforms) {
        if (!platform.jobs.empty()) continue;
        result += fmt::format("<p class=\"dim\">{}: {}</p>\n", html_text(platform.platform.str()),
                              html_text(platform_summary(platform)));
    }
    return result;
}

}  // namespace

std::string value_button(std::size_t platform, std::string_view key, const Cell& cell,
                         PageSources& sources) {
    return fmt::format(R"(<button data-platform="{}" data-key="{}" data-place="{}">{}</button>)",
                       platform, html_text(key), sources.place(cell.span), html_text(cell.text));
}

std::string job_grid_html(const Matrix& matrix, const std::vector<JobPackages>& packages,
                          PageSources& sources) {
    if (matrix.job_count() == 0)
        return "<p>There are no jobs.</p>\n" + platforms_without_jobs(matrix);
    std::map<const Job*, const JobPackages*> made;
    for (const JobPackages& each : packages) made[each.job] = &each;
    const Strings columns = grid_columns(matrix);
    std::string result = fmt::format(
        R"(<div class="scroll"><table id="grid" class="values" aria-label="Jobs" style="{}">)"
        R"(<thead><tr><th scope="col">job</th><th scope="col">platform</th>)",
        column_widths(matrix, columns));
    for (const std::string& key : columns)
        result += fmt::format("<th scope=\"col\" data-column>{}</th>", html_text(key));
    result += "<th scope=\"col\">packages</th></tr></thead>\n<tbody>\n";
    std::size_t number = 0;
    for (std::size_t place = 0; place < matrix.platforms.size(); ++place) {
        for (const Job& job : matrix.platforms[place].jobs) {
            result += fmt::format(
                R"(<tr><th scope="row"><button data-job="{}">{}</button></th><td>{}</td>)",
                number++, html_text(job.name), html_text(job.platform.str()));
            for (const std::string& key : columns) {
                Strings buttons;
                if (const Cells* cells = job.find(key)) {
                    for (const Cell& cell : *cells)
                        buttons.push_back(value_button(place, key, cell, sources));
                }
                result.append("<td>").append(join(buttons, ", ")).append("</td>");
            }
            result += packages_cell(made[&job]) + "</tr>\n";
        }
    }
    return result + "</tbody></table></div>\n" + platforms_without_jobs(matrix);
}

}  // namespace varsolve
