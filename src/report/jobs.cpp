#include "report/jobs.hpp"

#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "report/style.hpp"
#include "spec/version.hpp"

namespace varsolve {
namespace {

Strings job_values(const Job& job, const std::string& key) {
    const Cells* values = job.find(key);
    return values != nullptr ? texts(*values) : Strings{};
}

/// Rows of variant values, under their keys.
struct Grid {
    Strings keys;
    std::vector<Strings> rows;
};

/// Up to this many rows read better as they are.
constexpr std::size_t kShortGrid = 8;

/// Whether the rows that agree in the column `given` also agree in `other`.
bool column_decides(const Grid& grid, std::size_t given, std::size_t other) {
    std::map<std::string_view, std::string_view> seen;
    return std::ranges::all_of(grid.rows, [&](const Strings& row) {
        return seen.emplace(row[given], row[other]).first->second == row[other];
    });
}

/// The distinct rows of some columns.
Grid grid_part(const Grid& grid, const std::vector<std::size_t>& columns) {
    const auto cut = [&](const Strings& row) {
        Strings part;
        for (const std::size_t column : columns) part.push_back(row[column]);
        return part;
    };
    std::set<Strings> rows;
    for (const Strings& row : grid.rows) rows.insert(cut(row));
    return {cut(grid.keys), {rows.begin(), rows.end()}};
}

/// Two grids whose product is `grid`, where the second is one key and those that follow from it.
std::optional<std::pair<Grid, Grid>> grid_factors(const Grid& grid) {
    if (grid.rows.size() <= kShortGrid ||
        std::set(grid.rows.begin(), grid.rows.end()).size() != grid.rows.size()) {
        return std::nullopt;
    }
    for (std::size_t key = grid.keys.size(); key-- > 0;) {
        std::vector<std::size_t> tied;
        std::vector<std::size_t> others;
        for (std::size_t column = 0; column < grid.keys.size(); ++column)
            (column_decides(grid, key, column) ? tied : others).push_back(column);
        Grid first = grid_part(grid, others);
        Grid second = grid_part(grid, tied);
        if (first.rows.size() > 1 && second.rows.size() > 1 &&
            first.rows.size() * second.rows.size() == grid.rows.size()) {
            return std::pair(std::move(first), std::move(second));
        }
    }
    return std::nullopt;
}

/// Words come first, and then versions from low to high.
std::vector<std::pair<std::optional<Version>, std::string>> row_rank(const Strings& row) {
    std::vector<std::pair<std::optional<Version>, std::string>> rank;
    for (const std::string& text : row) {
        const std::string digits = text.substr(0, text.find_first_not_of("0123456789."));
        rank.emplace_back(Version::parse(digits.ends_with('.') ? digits + "0" : digits), text);
    }
    return rank;
}

/// The rows in version order. Many rows that are the product of smaller tables are shown as those.
std::string grid_text(const Grid& grid, const Style& style) {
    if (const auto factors = grid_factors(grid)) {
        return grid_text(factors->first, style) + "  " +
               style.paint(Style::Ink::Dim, "times each of") + "\n" +
               grid_text(factors->second, style);
    }
    std::multimap<decltype(row_rank({})), const Strings*> ranked;
    for (const Strings& row : grid.rows) ranked.emplace(row_rank(row), &row);
    Table table(grid.keys);
    for (const auto& [rank, row] : ranked) table.add(*row);
    return table.str(style);
}

}  // namespace

Json variant_json(const Job& job) {
    Json variant = Json::object();
    auto& fields = variant.get_ref<Json::object_t&>();
    fields.reserve(job.values.size());
    for (const auto& [key, cells] : job.values) fields.emplace_back(key, texts(cells));
    return variant;
}

void to_json(Json& json, const Job& job) {
    json = {{"name", job.name}, {"platform", job.platform.str()}, {"variant", nullptr}};
    json["variant"] = variant_json(job);
}

Strings varying_keys(std::span<const Job> jobs) {
    std::set<std::string> all;
    for (const Job& job : jobs) {
        for (const auto& [key, cells] : job.values) all.insert(key);
    }
    Strings keys;
    for (const std::string& key : all) {
        const Strings first = job_values(jobs.front(), key);
        const auto differs = [&](const Job& job) { return job_values(job, key) != first; };
        if (std::ranges::any_of(jobs, differs)) keys.push_back(key);
    }
    std::ranges::stable_partition(
        keys, [&](const std::string& key) { return contains(jobs.front().name_keys, key); });
    return keys;
}

std::string jobs_table(std::span<const Job> jobs, const Strings& keys, const Style& style) {
    if (jobs.empty() || keys.empty()) return {};
    Grid grid{keys};
    for (const Job& job : jobs) {
        Strings& row = grid.rows.emplace_back();
        for (const std::string& key : keys) {
            const Strings values = job_values(job, key);
            row.push_back(values.empty() ? "-" : join(values, ", "));
        }
    }
    return grid_text(grid, style);
}

std::string platform_jobs_text(const Platform& platform, std::span<const Job> jobs,
                               const Style& style, Strings keys) {
    for (const std::string& key : varying_keys(jobs)) add_once(keys, key);
    std::string result = fmt::format("{}: {}\n{}", style.paint(Style::Ink::Blue, platform.str()),
                                     counted(jobs.size(), "job"), jobs_table(jobs, keys, style));
    if (jobs.empty()) return result;
    for (const auto& [key, cells] : jobs.front().values) {
        if (cells.size() < 2 || contains(keys, key)) continue;
        result += fmt::format("  {} {}: {}\n", jobs.size() > 1 ? "each with" : "with",
                              printable(key), printable(join(texts(cells), ", ")));
    }
    return result;
}

std::string jobs_text(std::span<const Job> jobs, const Style& style) {
    if (jobs.empty()) return "no jobs\n";
    Strings parts;
    for (auto first = jobs.begin(); first != jobs.end();) {
        const auto last = std::find_if(
            first, jobs.end(), [&](const Job& job) { return job.platform != first->platform; });
        parts.push_back(platform_jobs_text(first->platform, {first, last}, style));
        first = last;
    }
    return join(parts, "\n");
}

}  // namespace varsolve
