#include "solve/job_verdicts.hpp"

namespace varsolve {
namespace {

/// Keys with one value in the job cannot tell its builds apart.
bool agrees_with_row(const Build& build, const Row& row, const Job& job,
                     const VariantSpace& space) {
    return std::ranges::all_of(job.values, [&](const auto& column) {
        const auto& [key, values] = column;
        if (values.size() < 2 || !row.contains(key) || !build.uses(key)) return true;
        const Cell* own = space.value(build.variant, key);
        return own == nullptr || own->text == row.at(key)->text;
    });
}

std::vector<Verdict> judge_rows(const Job& job, const Strings& keys,
                                const std::vector<const Build*>& builds, const VariantSpace& space,
                                const RuleSet& rules) {
    std::vector<Verdict> judged;
    for (Row& row : rows_of(job, keys)) {
        Verdict& each = judged.emplace_back(Verdict{std::move(row)});
        for (const Build* build : builds) {
            if (agrees_with_row(*build, each.row, job, space)) each.builds.push_back(build);
        }
        each.violations = judge_row(each.row, job.platform, rules, each.builds);
    }
    return judged;
}

}  // namespace

const Violation* Verdict::fatal() const {
    const auto found = std::ranges::find_if(violations, &Violation::impossible);
    return found != violations.end() ? &*found : nullptr;
}

std::vector<Verdict> judge_job(const Job& job, const PlatformMatrix& platform,
                               const RuleSet& rules) {
    const auto builds = platform.builds_of(job);
    auto judged = judge_rows(job, rules.keys, builds, *platform.space, rules);
    if (std::ranges::none_of(judged, &Verdict::fatal)) return judged;

    // A key that no rule reads can still select the requirement that makes a row impossible.
    Strings keys = rules.keys;
    for (const auto& column : job.values) {
        const auto uses = [&](const Build* build) { return build->uses(column.first); };
        if (column.second.size() > 1 && std::ranges::any_of(builds, uses)) {
            add_once(keys, column.first);
        }
    }
    if (keys.size() == rules.keys.size()) return judged;
    return judge_rows(job, keys, builds, *platform.space, rules);
}

}  // namespace varsolve
