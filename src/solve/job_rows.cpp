#include "solve/job_rows.hpp"

#include <set>

#include "base/error.hpp"
#include "base/limits.hpp"

namespace varsolve {
namespace {

/// `rows` times the positions of the axis that `key` is on.
std::vector<Row> times_axis(const std::vector<Row>& rows, const Job& job, const std::string& key,
                            const Cells& values) {
    if (rows.size() * values.size() > limits::kVariants) {
        throw past_limit(values.front().span, fmt::format("the job {} has more than {} variants",
                                                          job.name, limits::kVariants));
    }
    const Strings axis = job.zipped_with(key);
    std::vector<Row> product;
    for (const Row& row : rows) {
        for (std::size_t position = 0; position < values.size(); ++position) {
            Row& longer = product.emplace_back(row);
            for (const std::string& member : axis) {
                const auto column = job.values.find(member);
                if (column == job.values.end() || position >= column->second.size()) continue;
                longer[column->first] = &column->second[position];
            }
        }
    }
    return product;
}

}  // namespace

std::vector<Row> rows_of(const Job& job, const Strings& keys) {
    std::vector<Row> rows(1);
    for (const auto& [key, values] : job.values) {
        if (values.size() == 1) rows[0].emplace_hint(rows[0].end(), key, values.data());
    }
    for (const auto& [key, values] : job.values) {
        if (values.size() > 1 && contains(keys, key) && !rows[0].contains(key)) {
            rows = times_axis(rows, job, key, values);
        }
    }
    return rows;
}

Job cut_to_rows(const Job& job, const std::vector<Row>& rows) {
    Job cut = job;
    for (const auto& [key, first] : rows.front()) {
        // The cells of one key lie in one array, so their addresses keep the job's order.
        std::set<const Cell*> cells;
        for (const Row& row : rows) {
            if (const auto found = row.find(key); found != row.end()) cells.insert(found->second);
        }
        Cells& values = cut.values.find(key)->second;
        values.clear();
        for (const Cell* cell : cells) values.push_back(*cell);
    }
    return cut;
}

Row row_of_build(const Job& job, const Build& build, const VariantSpace& space) {
    Row row;
    for (const auto& [key, values] : job.values) {
        if (values.empty()) continue;
        const Cell* own = values.size() > 1 ? space.value(build.variant, key) : nullptr;
        const bool counts = own != nullptr && (build.uses(key) || find_cell(values, own->text));
        row.emplace_hint(row.end(), key, counts ? own : values.data());
    }
    return row;
}

}  // namespace varsolve
