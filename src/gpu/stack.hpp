#pragma once

#include "gpu/pins.hpp"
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

struct StackQuery {
    /// Each "NAME=VERSION".
    Strings requests;
    /// A name or a compute capability; empty if none is asked about.
    std::string gpu;
    /// Which of the framework's binaries: "wheel" or "conda".
    std::string format{kWheelFormat};
    /// Where the requested library comes from; empty if the user does not say.
    std::string provider;
};

/// Versions that belong together.
struct Stack {
    /// In the order of Stacks::names. What is unknown is left out.
    std::vector<std::pair<std::string, std::string>> versions;
    GpuFit gpu;
};

struct Stacks {
    /// CUDA, the framework's packages, and the library that it bundles.
    Strings names;
    std::vector<Stack> stacks;
    /// An error among them means that nothing fits, or that nothing that fits runs on the GPU.
    std::vector<Finding> findings;
};

/// Throws Error for a name, a version or a GPU that it cannot read.
Stacks find_stacks(const StackQuery& query, Channels& channels, const RuleSet& rules);

}  // namespace varsolve
