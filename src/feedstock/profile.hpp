#pragma once

#include <string>
#include <string_view>

namespace varsolve {

/// What sets one conda-smithy release, with the rattler-build under it, apart from the others.
struct Profile {
    /// As --emulate takes it.
    std::string_view version;
    /// What `default` and `emulated` stand for on Windows, and `native` on linux-aarch64.
    std::string_view windows_provider;
    std::string_view native_aarch64_provider;
    /// Whether a job keeps github_actions_labels wherever GitHub Actions is enabled, and not where
    /// the feedstock sets self_hosted.
    bool keeps_runner_labels;
    /// Whether variants.yaml may hold a bare `true` or `false`.
    bool takes_boolean_variants;
    /// Whether recipe.yaml sees SHLIB_EXT, and in some fields SRC_DIR and its like.
    bool has_build_variables;
    /// Whether an output uses the keys of the staging output that it inherits.
    bool counts_staging_keys;
    /// Whether conda-forge.yml has workflow_settings, into which older settings are converted.
    bool has_workflow_settings;
    /// Whether it is known to fail on a recipe.yaml that splits or computes with a variant key.
    bool fails_on_early_read;

    /// The last is the default.
    static const Profile& newest();
    /// Takes a longer version too: "3.57.0". Null for a release that has no profile.
    static const Profile* find(std::string_view version);
    /// "3.57 or 2026.8".
    static std::string choices();
};

}  // namespace varsolve
