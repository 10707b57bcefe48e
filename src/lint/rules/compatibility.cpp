#include "edit/migrator_edits.hpp"
#include "lint/rule_edits.hpp"
#include "lint/rules/lints.hpp"

namespace varsolve {
namespace {

void report_violation(Examination& examination, const Scene& scene, const JudgedRow& judged,
                      const Violation& violation) {
    Fault fault{.finding = violation.finding(),
                .keys = violation.keys,
                .is_advice = !violation.impossible()};
    for (const Label& place : violation.places) {
        for (const std::string& remark : copy_remarks(scene.matrix, place.file.get()))
            add_once(fault.finding.notes, remark);
    }
    fault.edits = [&scene, judged, violation](const Strings& platforms) {
        return violation.impossible() ? validating_edits(scene, judged, violation, platforms)
                                      : last_supported_edits(scene, judged, violation);
    };
    examination.add(scene, std::move(fault));
}

/// All that a verdict on the job depends on, if each of its keys has one value. Jobs that differ
/// only in their Python, say, are then judged once.
std::optional<std::string> judged_part(const Job& job, const Scene& scene) {
    const auto has_several = [](const auto& column) { return column.second.size() > 1; };
    if (std::ranges::any_of(job.values, has_several)) return std::nullopt;
    std::string part;
    for (const std::string& key : judged_keys(scene.rules)) {
        if (const Cells* cells = job.find(key)) part += cells->front().text;
        part += '\n';
    }
    for (const Build* build : scene.platform.builds_of(job)) {
        part += build->output;
        for (const Requirement& requirement : build->requirements) {
            part.append(1, static_cast<char>(requirement.section)).append(requirement.name) += ' ';
            part += requirement.constraint;
        }
    }
    return part;
}

}  // namespace

void lint_compatibility(Examination& examination) {
    for (const Scene* scene : examination.rendered()) {
        std::set<std::string> seen;
        std::set<std::string> judged_parts;
        for (const Job& job : scene->platform.jobs) {
            const auto part = judged_part(job, *scene);
            if (part && !judged_parts.insert(*part).second) continue;
            for (const JudgedRow& judged : judge_job(job, scene->platform, examination.rules)) {
                for (const Violation& violation : judged.violations) {
                    if (seen.insert(violation.rule + violation.message).second)
                        report_violation(examination, *scene, judged, violation);
                }
            }
        }
    }
}

}  // namespace varsolve
