#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace varsolve {

/// A compute capability, or a target that code is compiled for.
struct GpuArch {
    /// 86 for 8.6.
    int sm = 0;
    /// 'a' for code that runs on this capability alone, 'f' for its family, or else 0.
    char suffix = 0;

    /// Takes "8.6", "86", "sm_86", "compute_90a", "9.0+PTX" and "100f-real".
    static std::optional<GpuArch> parse(std::string_view text);

    /// "sm_90a".
    std::string str() const;
    bool cubin_runs_on(GpuArch gpu) const;
    /// Whether a driver can compile PTX of this target for the GPU.
    bool ptx_runs_on(GpuArch gpu) const;
};

using GpuArchs = std::vector<GpuArch>;

}  // namespace varsolve
