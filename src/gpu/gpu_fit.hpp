#pragma once

#include "gpu/pytorch_catalog.hpp"

namespace varsolve {

/// Whether compiled code runs on a GPU.
struct GpuFit {
    enum class Kind { Native, Ptx, No, Unknown };

    Kind kind = Kind::Unknown;
    std::string reason;
};

std::string_view to_string(GpuFit::Kind kind);

GpuFit fit_of_build(const TorchBuild& build, GpuArch gpu);

/// The best that code compiled with this toolkit can do.
GpuFit fit_of_toolkit(const Version& cuda, GpuArch gpu);

}  // namespace varsolve
