#include "lint/fault.hpp"

#include <fmt/core.h>

#include "lint/rules/lints.hpp"

namespace varsolve {

Examination::Examination(const Matrix& whole, const RuleSet& judges, RowProbes& probed)
    : matrix(whole), rules(judges) {
    for (const PlatformMatrix& platform : matrix.platforms)
        scenes.emplace_back(matrix, platform, rules, probed);
}

void Examination::add(Fault fault) {
    fault.finding.feedstock = matrix.inputs.root;
    for (Fault& known : faults) {
        if (known.finding.where.origin() != fault.finding.where.origin() ||
            known.finding.rule != fault.finding.rule ||
            known.finding.message != fault.finding.message)
            continue;
        for (const auto& name : fault.finding.platforms) add_once(known.finding.platforms, name);
        for (const auto& key : fault.keys) add_once(known.keys, key);
        known.finding.severity = std::max(known.finding.severity, fault.finding.severity);
        std::ranges::move(fault.wanted, std::back_inserter(known.wanted));
        return;
    }
    faults.push_back(std::move(fault));
}

void Examination::add(const Scene& scene, Fault fault) {
    fault.finding.platforms = {scene.platform.platform.str()};
    add(std::move(fault));
}

std::vector<const Scene*> Examination::rendered() const {
    std::vector<const Scene*> result;
    for (const Scene& scene : scenes) {
        if (!scene.platform.failure) result.push_back(&scene);
    }
    return result;
}

const Scene* Examination::find(const Platform& platform) const {
    const auto found = std::ranges::find_if(
        scenes, [&](const Scene& scene) { return scene.platform.platform == platform; });
    return found != scenes.end() ? &*found : nullptr;
}

bool Examination::uses(std::string_view key) const {
    return std::ranges::any_of(scenes, [&](const Scene& scene) { return scene.uses(key); });
}

void find_faults(Examination& examination) {
    lint_flow_lists(examination);
    lint_render_failures(examination);
    // What could not be read is not judged.
    if (examination.matrix.failure || examination.matrix.exit() == Exit::BadCall) return;
    for (const auto lint :
         {lint_repeated_keys, lint_ignored_overrides, lint_overridden_config, lint_dropped_rows,
          lint_migrator_conflicts, lint_mixed_rows, lint_duplicate_jobs, lint_unknown_keys,
          lint_unapplied_migrators, lint_stale_migrators}) {
        for (const Scene* scene : examination.rendered()) lint(examination, *scene);
    }
    lint_blind_selectors(examination);
    lint_dead_selectors(examination);
    lint_selector_types(examination);
    if (!examination.matrix.inputs.recipe) return;
    lint_ignored_selectors(examination);
    lint_missing_jobs(examination);
    lint_compatibility(examination);
}

std::string file_name(Span origin) {
    return origin.file != nullptr ? std::string(origin.file->name()) : "conda-build's defaults";
}

std::string values_in_words(Strings values) {
    constexpr std::size_t kMostShown = 8;
    if (values.size() > kMostShown) {
        const std::size_t more = values.size() - kMostShown + 1;
        values.resize(kMostShown);
        values.back() = fmt::format("{} more", more);
    }
    return join_and(values);
}

std::string values_in_words(const std::vector<WantedRow>& rows) {
    Strings values;
    for (const WantedRow& row : rows) add_once(values, row.cell().text);
    return values_in_words(std::move(values));
}

}  // namespace varsolve
