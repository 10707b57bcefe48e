#include "solve/solve.hpp"

#include "solve/job_rows.hpp"

namespace varsolve {
namespace {

/// The position in a zip group that shares the most values with the job. Not all need agree,
/// since a pin may have been lowered.
std::size_t closest_position(const std::vector<const Entry*>& columns, const Job& job) {
    std::vector<int> shared(columns.front()->values.size());
    for (const Entry* column : columns) {
        const Cells* own = job.find(column->key);
        if (own == nullptr) continue;
        for (std::size_t at = 0; at < std::min(shared.size(), column->values.size()); ++at) {
            if (find_cell(*own, column->values[at].text) != nullptr) ++shared[at];
        }
    }
    return std::ranges::max_element(shared) - shared.begin();
}

void complete_groups(Job& job, const VariantSpec& spec) {
    for (const ZipGroup& group : spec.zip_groups) {
        std::vector<const Entry*> columns;
        for (const Cell& key : group.keys) {
            if (const Entry* entry = spec.find(key.text)) columns.push_back(entry);
        }
        const auto in_job = [&](const Entry* column) { return job.find(column->key) != nullptr; };
        if (std::ranges::none_of(columns, in_job)) continue;
        const std::size_t position = closest_position(columns, job);
        for (const Entry* column : columns) {
            if (position < column->values.size()) {
                job.values.try_emplace(column->key, Cells{column->values[position]});
            }
        }
    }
}

Strings zipped_keys(const VariantSpec& spec) {
    Strings keys;
    for (const ZipGroup& group : spec.zip_groups) {
        for (const Cell& key : group.keys) keys.push_back(key.text);
    }
    return keys;
}

}  // namespace

std::vector<Job> variant_configs(const Job& job, const Matrix& matrix) {
    const VariantSpace& space = *matrix.find(job.platform.str())->space;
    const auto rows = rows_of(job, zipped_keys(space.spec()));
    std::vector<Job> configs;
    for (const Row& row : rows) {
        Job& config = configs.emplace_back(cut_to_rows(job, {row}));
        complete_groups(config, space.spec());
        // With one row there is nothing to zip, and so no group to clash with another file's.
        config.zip_keys.clear();
        if (rows.size() > 1) config.name += fmt::format(".{}", configs.size());
    }
    return configs;
}

}  // namespace varsolve
