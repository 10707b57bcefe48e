#include "solve/channel_check.hpp"

#include "solve/facts.hpp"

namespace varsolve {
namespace {

/// Notes the job's CUDA as lost if it was the last job to have it.
void note_loss(Solution& solution, const Job& gone, const RuleSet& rules) {
    const auto cuda = cuda_of(gone, rules);
    if (!cuda) return;
    const auto has_it = [&](const Job& job) {
        const Cells* values = job.find(cuda->key);
        return job.platform == gone.platform && values && find_cell(*values, cuda->cell.text);
    };
    if (std::ranges::none_of(solution.jobs, has_it)) {
        solution.lost.push_back({gone.platform, cuda->key, cuda->cell});
    }
}

}  // namespace

void ChannelCheck::prune_job(Solution& solution, std::ptrdiff_t place, Pruned pruned,
                             const RuleSet& rules) {
    std::erase_if(solution.lowered,
                  [&](const Lowered& each) { return each.job == pruned.job.name; });
    solution.jobs.erase(solution.jobs.begin() + place);
    solution.builds.erase(solution.builds.begin() + place);
    note_loss(solution, pruned.job, rules);
    solution.pruned.push_back(std::move(pruned));
}

}  // namespace varsolve
