#pragma once

#include "smithy/packages/meta_build_string.hpp"

namespace varsolve {

/// The settings of one output that shape its environments.
struct BuildPlan {
    /// Set for meta.yaml, whose build strings depend on what is installed.
    std::optional<MetaNaming> meta;
    std::int64_t number = 0;
    /// How many track_features it has.
    std::size_t features = 0;
    bool is_python_independent = false;
    /// Without a `host` section, conda-build lets `build` stand in for it.
    bool has_host = true;
    bool merges_build_and_host = false;
    /// The names of exported specs, and of exporting packages, that it does without.
    Strings ignored_exports;
    Strings ignored_exporters;
    /// pin_run_as_build, by package.
    std::map<std::string, PinCall> follows_host;
    /// What is built before it and uploads nothing: recipe.yaml's staging output, or the top level
    /// of a meta.yaml with outputs. May be null.
    std::shared_ptr<const OutputPackage> staging;
    bool inherits_exports = false;
};

}  // namespace varsolve
