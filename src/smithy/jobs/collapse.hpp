#pragma once

#include "smithy/jobs/job.hpp"
#include "smithy/recipe/build.hpp"

namespace varsolve {

/// What conda-forge.yml and the recipe's text add to the builds.
struct CollapseOptions {
    Platform platform;
    /// Keys to keep although no build uses them, besides those that are always kept.
    Strings extra_keys;
    /// Whether the job runs on Linux, in one image.
    bool in_docker = false;
    /// The image of a job that has none.
    std::optional<Cell> fallback_image;
};

/// The keys that _collapse_subpackage_variants keeps in every job that has a value for them.
bool is_always_kept(std::string_view key);

/// Spreads the builds over CI jobs, in order of name: conda-smithy's _collapse_subpackage_variants
/// and break_up_top_level_values. A job that loses its name to another adds a warning to the
/// recipe's.
std::vector<Job> collapse(const VariantSpace& space, RecipeBuilds& recipe,
                          const CollapseOptions& options);

/// The kept keys of one axis, with every row that some build stands for.
struct KeyTable {
    Strings keys;
    /// Distinct, and in the order of conda-smithy's sort_config.
    std::vector<Cells> rows;
};

/// A table for each axis that has one of `keys`: conda-smithy's
/// _get_used_key_values_by_input_order, after _merge_deployment_target has made the macOS versions
/// agree.
std::vector<KeyTable> key_tables(const VariantSpace& space, const RecipeBuilds& recipe,
                                 const KeySet& keys);

}  // namespace varsolve
