#include "index/cuda_catalog.hpp"
#include "lint/rule.hpp"
#include "lint/scripts/settings.hpp"
#include "solve/facts.hpp"
#include "solve/job_rows.hpp"

namespace varsolve::rules::cuda_arch_unsupported {

/// The entries of a list, as views into it, but for what a shell or Jinja has yet to expand.
std::vector<std::string_view> arch_entries(std::string_view list) {
    std::string plain;
    int depth = 0;
    for (const char c : list) {
        if (c == '{' || c == '(') ++depth;
        plain += depth > 0 || has_text(";,\"'\\", {&c, 1}) ? ' ' : c;
        if (depth > 0 && (c == '}' || c == ')')) --depth;
    }
    std::vector<std::string_view> entries = split_words(plain);
    for (std::string_view& entry : entries)
        entry = list.substr(entry.data() - plain.data(), entry.size());
    return entries;
}

void check_list(const RenderedPlatform& platform, const ScriptSetting& list, const Fact& cuda) {
    std::vector<std::string_view> refused;
    Strings reasons;
    for (const std::string_view entry : arch_entries(list.value)) {
        const auto arch = GpuArch::parse(entry);
        const auto why =
            arch ? CudaCatalog::get().why_not_compiled(*arch, cuda.version) : std::nullopt;
        if (!why) continue;
        add_once(refused, entry);
        add_once(reasons, *why);
    }
    if (refused.empty()) return;
    Fault& fault =
        platform.report(fmt::format("{} with CUDA {}", list.name, cuda.version),
                        list.span.part(list.value, refused[0]),
                        fmt::format("CUDA {} cannot compile for {} in {}", cuda.version,
                                    join_and({refused.begin(), refused.end()}), list.name));
    fault.parts = {refused.begin(), refused.end()};
    fault.culprits = {fault.where};
    fault.notes = std::move(reasons);
    fault.notes.push_back(fmt::format("give each value of {} a list of its own", cuda.key));
}

void check_platform(const RenderedPlatform& platform) {
    const PlatformMatrix& render = platform.render;
    if (render.jobs.empty()) return;
    const Strings& names = CudaCatalog::get().arch_lists;
    const auto is_key = [&](const std::string& name) {
        return platform.spec().find(name) || platform.spec().find(to_lower(name));
    };
    if (!scripts_mention(platform.inputs, names) && std::ranges::none_of(names, is_key)) return;
    for (const Job& job : render.jobs) {
        for (const Build* build : render.builds_of(job)) {
            const Row row = row_of_build(job, *build, *render.space);
            const auto cuda = cuda_of_build(row, *build, job.platform, platform.rules);
            if (!cuda) continue;
            std::vector<ScriptSetting> lists;
            for (const auto& [key, cell] : row) {
                if (contains(names, to_upper(key)) && build->uses(key))
                    lists.push_back({std::string(key), cell->text, cell->span});
            }
            // A script that only passes a key on is not to blame for its value.
            for (const auto& list : script_settings(names, platform, *build, row, cuda->key)) {
                if (std::ranges::count(lists, list.value, &ScriptSetting::value) == 0)
                    lists.push_back(list);
            }
            for (const ScriptSetting& list : lists) check_list(platform, list, *cuda);
        }
    }
}

extern const Rule rule{
    .name = "cuda-arch-unsupported",
    .severity = Severity::Warning,
    .summary = "A list of GPU architectures names one that the job's CUDA cannot compile for.",
    .page = R"(
nvcc stops on such a list in `TORCH_CUDA_ARCH_LIST`, `CUDAARCHS` or `CMAKE_CUDA_ARCHITECTURES`. For
example, in `"3.5;8.6;9.0"`, 9.0 needs CUDA 11.8, and CUDA 12 has dropped 3.5. Give each
`cuda_compiler_version` a list of its own.

The list may be in the recipe, in a variant key or in a script. Scripts are read, and never run:
`if` and `case` are followed where they compare variant keys with text, and a line under any other
condition raises nothing.)",
    .check_platform = check_platform};

}  // namespace varsolve::rules::cuda_arch_unsupported
