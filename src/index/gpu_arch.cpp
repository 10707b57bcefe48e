#include "index/gpu_arch.hpp"

#include "base/text.hpp"

namespace varsolve {

std::optional<GpuArch> GpuArch::parse(std::string_view text) {
    const std::string lower = to_lower(trim(text));
    text = lower;
    for (const std::string_view start : {"sm_", "sm", "compute_"}) {
        if (text.starts_with(start)) text.remove_prefix(start.size());
    }
    for (const std::string_view end : {"+ptx", "-real", "-virtual"}) {
        if (text.ends_with(end)) text.remove_suffix(end.size());
    }
    GpuArch arch;
    if (text.ends_with('a') || text.ends_with('f')) {
        arch.suffix = text.back();
        text.remove_suffix(1);
    }
    std::string digits(text);
    if (digits.size() > 2 && digits[digits.size() - 2] == '.') digits.erase(digits.size() - 2, 1);
    if (digits.size() < 2 || digits.size() > 3 || !std::ranges::all_of(digits, is_digit)) {
        return std::nullopt;
    }
    arch.sm = std::stoi(digits);
    return arch;
}

std::string GpuArch::str() const {
    return "sm_" + std::to_string(sm) + std::string(suffix != 0 ? 1 : 0, suffix);
}

bool GpuArch::cubin_runs_on(GpuArch gpu) const {
    return suffix == 'a' ? sm == gpu.sm : sm / 10 == gpu.sm / 10 && sm <= gpu.sm;
}

bool GpuArch::ptx_runs_on(GpuArch gpu) const {
    return suffix != 0 ? cubin_runs_on(gpu) : sm <= gpu.sm;
}

}  // namespace varsolve
