#include "index/cuda_catalog.hpp"
#include "lint/cuda_lints.hpp"
#include "lint/script_settings.hpp"
#include "solve/build_row.hpp"

namespace varsolve {
namespace {

/// The entries of a list, but for what a shell or Jinja has yet to expand.
Strings arch_entries(std::string_view list) {
    std::string plain;
    int depth = 0;
    for (const char c : list) {
        if (c == '{' || c == '(') ++depth;
        plain += depth > 0 || has_text(";,\"'\\", {&c, 1}) ? ' ' : c;
        if (depth > 0 && (c == '}' || c == ')')) --depth;
    }
    const auto words = split_words(plain);
    return {words.begin(), words.end()};
}

void check_arch_list(const ScriptSetting& list, const Fact& cuda, std::vector<Finding>& findings) {
    Finding finding{"cuda-arch-unsupported", Severity::Warning};
    Strings refused;
    for (const std::string& entry : arch_entries(list.value)) {
        const auto arch = GpuArch::parse(entry);
        const auto why =
            arch ? CudaCatalog::get().why_not_compiled(*arch, cuda.version) : std::nullopt;
        if (!why) continue;
        add_once(refused, entry);
        add_once(finding.notes, *why);
    }
    if (refused.empty()) return;
    finding.message = fmt::format("CUDA {} cannot compile for {} in {}", cuda.version,
                                  join_and(refused), list.name);
    finding.where = Label(list.span, refused.front());
    finding.culprits = {finding.where};
    finding.notes.push_back(fmt::format("give each value of {} a list of its own", cuda.key));
    merge_finding(findings, std::move(finding));
}

}  // namespace

std::vector<Finding> arch_list_findings(const Matrix& matrix, const PlatformMatrix& platform,
                                        const RuleSet& rules) {
    const Strings& names = CudaCatalog::get().arch_lists;
    const auto is_key = [&](const std::string& name) {
        return platform.space->spec().find(name) || platform.space->spec().find(to_lower(name));
    };
    const bool in_scripts = recipe_mentions(matrix.inputs, names);
    if (!in_scripts && std::ranges::none_of(names, is_key)) return {};

    std::vector<Finding> findings;
    for (const Job& job : platform.jobs) {
        for (const Build* build : platform.builds_of(job)) {
            const KeyRow row = row_of_build(job, *build, *platform.space);
            const auto cuda = cuda_of_build(row, *build, job.platform, rules);
            if (!cuda) continue;
            std::vector<ScriptSetting> lists;
            for (const auto& [key, cell] : row) {
                if (contains(names, to_upper(key)) && build->uses(key)) {
                    lists.push_back({std::string(key), cell->text, cell->span});
                }
            }
            // A script that only passes a key on is not to blame for its value.
            for (const auto& list :
                 script_settings(names, matrix, platform, *build, row, cuda->key)) {
                if (std::ranges::find(lists, list.value, &ScriptSetting::value) == lists.end()) {
                    lists.push_back(list);
                }
            }
            for (const ScriptSetting& list : lists) check_arch_list(list, *cuda, findings);
        }
    }
    return findings;
}

}  // namespace varsolve
