#include "gpu/stack.hpp"

#include "index/cuda_catalog.hpp"

namespace varsolve {
namespace {

/// The highest target that passes `runs`, or null.
const GpuArch* best_target(const GpuArchs& targets, bool (GpuArch::*runs)(GpuArch) const,
                           GpuArch gpu) {
    const GpuArch* best = nullptr;
    for (const GpuArch& target : targets) {
        if ((target.*runs)(gpu) && (best == nullptr || best->sm < target.sm)) best = &target;
    }
    return best;
}

std::string target_numbers(const GpuArchs& targets) {
    Strings numbers;
    for (const GpuArch& target : targets) numbers.push_back(target.str().substr(3));
    return join(numbers, " ");
}

}  // namespace

std::string_view to_string(GpuFit::Kind kind) {
    if (kind == GpuFit::Kind::Native) return "native";
    if (kind == GpuFit::Kind::Ptx) return "ptx";
    return kind == GpuFit::Kind::No ? "no" : "unknown";
}

GpuFit fit_of_build(const TorchBuild& build, GpuArch gpu) {
    using Kind = GpuFit::Kind;
    if (!build.cubins) {
        const GpuFit best = fit_of_toolkit(build.cuda, gpu);
        return best.kind == Kind::No ? best : GpuFit{Kind::Unknown, "its GPU targets are unknown"};
    }
    if (const GpuArch* cubin = best_target(*build.cubins, &GpuArch::cubin_runs_on, gpu)) {
        return {Kind::Native, fmt::format("it has code for {}", cubin->str())};
    }
    const std::string lack =
        fmt::format("no code for {} (it has {})", gpu.str(), target_numbers(*build.cubins));
    // PTX is only ever kept of a target that was compiled.
    const GpuArch* ptx =
        best_target(build.ptx ? *build.ptx : *build.cubins, &GpuArch::ptx_runs_on, gpu);
    if (ptx == nullptr) return {Kind::No, lack + ", and no PTX that runs on it"};
    if (!build.ptx) return {Kind::Unknown, lack + ", and its PTX is unknown"};
    return {Kind::Ptx, fmt::format("{}, so the driver compiles its PTX for {}", lack, ptx->str())};
}

GpuFit fit_of_toolkit(const Version& cuda, GpuArch gpu) {
    using Kind = GpuFit::Kind;
    const CudaCatalog& catalog = CudaCatalog::get();
    if (!catalog.architectures.contains(gpu.sm) || !contains(catalog.releases, cuda)) {
        return {Kind::Unknown, fmt::format("nothing is known of CUDA {} with {}", cuda, gpu.str())};
    }
    const auto why_not = catalog.why_not_compiled(gpu, cuda);
    if (!why_not) return {Kind::Native, fmt::format("the toolkit compiles for {}", gpu.str())};
    GpuArchs targets;
    for (const auto& entry : catalog.architectures) {
        if (!catalog.why_not_compiled({entry.first}, cuda)) targets.push_back({entry.first});
    }
    if (const GpuArch* cubin = best_target(targets, &GpuArch::cubin_runs_on, gpu)) {
        return {Kind::Native,
                fmt::format("{}, but code for {} runs on it", *why_not, cubin->str())};
    }
    if (best_target(targets, &GpuArch::ptx_runs_on, gpu) == nullptr) return {Kind::No, *why_not};
    return {Kind::Ptx, *why_not + ", so only code that keeps its PTX runs"};
}

}  // namespace varsolve
