#pragma once

#include <map>

#include "base/text.hpp"
#include "index/gpu_arch.hpp"
#include "spec/version.hpp"

namespace varsolve {

/// One official binary: a release for one CUDA. What is absent is unknown.
struct TorchBuild {
    /// "wheel" or "conda".
    std::string format;
    /// In the order of TorchCatalog::packages; it may stop short.
    std::vector<Version> versions;
    Version cuda;
    std::optional<GpuArchs> cubins;
    std::optional<GpuArchs> ptx;
    /// The version of the library that it brings with it.
    std::optional<Version> bundled;
};

/// The content of data/pytorch.yaml.
struct TorchCatalog {
    /// The framework, then the packages that are released with it.
    Strings packages;
    std::map<std::string, std::string> aliases;
    /// The name of the bundled library.
    std::string bundles;
    /// In order of release and CUDA.
    std::vector<TorchBuild> builds;

    static const TorchCatalog& get();
};

inline constexpr std::string_view kWheelFormat = "wheel";

}  // namespace varsolve
