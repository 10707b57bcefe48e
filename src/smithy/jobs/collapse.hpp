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

/// The keys that conda-smithy writes into every job file that has a value for them.
bool is_always_kept(std::string_view key);

/// Spreads the builds over CI jobs as conda-smithy does, in order of name. A job that loses its
/// name to another adds a warning to the recipe's.
std::vector<Job> collapse(const VariantSpace& space, RecipeBuilds& recipe,
                          const CollapseOptions& options);

}  // namespace varsolve
