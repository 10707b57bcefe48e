#pragma once

#include "smithy/matrix.hpp"

namespace varsolve {

/// One way in which a feedstock can read the pinning: all that the selectors there can see.
struct BuildSetting {
    Platform platform;
    /// Whether the recipe calls the CUDA compiler.
    bool has_cuda = false;
    bool is_cross_compiled = false;
    /// From os_version in conda-forge.yml; empty for the default.
    std::string os_version;
    /// Whether conda-forge builds the platform, or the call names it.
    bool is_usual = false;
    Environment environment;

    /// The config of `pinning` under these migrators. Throws Error where a rerender fails.
    VariantSpec spec_of(const SourceFile& pinning,
                        const std::vector<FilePtr>& migrators = {}) const;
    bool holds(std::string_view selector) const;
};
using BuildSettings = std::vector<BuildSetting>;

/// Every platform, or those of `options`: native and cross-compiled, with and without CUDA, and
/// with each os_version that a selector of `files` asks about.
BuildSettings all_build_settings(const Inputs& options, const std::vector<FilePtr>& files);

/// The platforms of some settings, in groups that have the same conditions: "" for all settings of
/// the platform, or words such as "with CUDA, cross-compiled". `chosen` are places in `all`.
std::map<std::string, Strings> platforms_by_condition(const BuildSettings& all,
                                                      const std::vector<std::size_t>& chosen);

}  // namespace varsolve
