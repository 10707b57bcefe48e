#pragma once

#include <map>

#include "base/text.hpp"
#include "index/gpu_arch.hpp"
#include "spec/version.hpp"

namespace varsolve {

/// A library that can come from conda, from apt, inside a wheel or from its source.
struct Library {
    std::string name;
    /// Provider -> its packages, the one with the library itself first.
    std::map<std::string, Strings, std::less<>> packages;
    /// The variant keys and script variables that state its version, in lower case.
    Strings variables;
    /// Compute capability -> its first release for the GPUs from that one on.
    std::map<int, Version> first_for;

    bool is_packaged_as(std::string_view package) const;
    /// The provider that a name such as libnccl2 gives away; empty for the library's own name.
    std::string provider_implied_by(std::string_view package) const;
};

/// The content of data/cuda.yaml.
struct CudaCatalog {
    struct Toolkits {
        Version first;
        std::optional<Version> last;
    };
    struct Gpu {
        std::string name;
        GpuArch arch;
    };

    std::vector<Version> releases;
    Strings toolkit_packages;
    std::map<int, Toolkits> architectures;
    std::map<char, Version> architecture_suffixes;
    Strings arch_lists;
    std::vector<Gpu> gpus;
    std::vector<Library> libraries;

    static const CudaCatalog& get();

    /// "sm_90 needs CUDA 11.8 or later". None if the toolkit compiles for it, or nobody knows.
    std::optional<std::string> why_not_compiled(GpuArch arch, const Version& cuda) const;
    /// By a name such as "NVIDIA H100 80GB HBM3", or by a compute capability.
    std::optional<GpuArch> find_gpu(std::string_view text) const;
    /// By any provider's name for it; null if it is not listed.
    const Library* find_library(std::string_view package) const;
};

}  // namespace varsolve
