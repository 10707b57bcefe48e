#pragma once

#include "gpu/stack.hpp"

namespace varsolve {

/// A stack query, read.
struct StackRequest {
    std::optional<Version> cuda;
    /// In the order of TorchCatalog::packages.
    std::vector<std::optional<Version>> versions;
    /// The bundled library's version as it was written, which may be a label; empty if none was.
    std::string library_text;
    std::optional<Release> library;
    /// The query's, or else the one that the library's name implies; empty if neither tells.
    std::string provider;
    std::optional<GpuArch> gpu;

    /// Whether any of `versions` is given.
    bool names_framework() const;
    /// Whether the build's CUDA and packages are those asked for.
    bool admits(const TorchBuild& build) const;
    /// Whether the build is known to bring the very library that is asked for.
    bool is_bundled_by(const TorchBuild& build) const;
};

inline constexpr std::string_view kCudaName = "cuda";

/// Throws Error.
StackRequest read_stack_request(const StackQuery& query);

}  // namespace varsolve
