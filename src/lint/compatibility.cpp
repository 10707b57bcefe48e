#include "lint/registry.hpp"

#include "edit/proposals.hpp"
#include "lint/migrators.hpp"
#include "solve/rule_set.hpp"

namespace varsolve {
namespace {

constexpr std::string_view kImpossiblePage = R"(
A job with this combination can only fail. `varsolve solve` prunes it.

The repair changes the system in `conda-forge.yml`, sets another value, or withdraws the migrator
that made the row.)";

constexpr std::string_view kLastSupportedPage = R"(
A pin is past the last version that its vendor supports with the job's CUDA. This is only a warning,
because conda-forge compiles some libraries itself and has shipped past those limits.
`varsolve solve` lowers the pin.

The repair pins the requirement for that one CUDA, or lowers the pin if there is no other CUDA.)";

constexpr std::string_view kOtherProviderPage = R"(
This limit is for a package that does not come from conda, so only `varsolve pins` and
`varsolve stack` use it.)";

Fault& report_violation(const RenderedPlatform& platform, const Violation& violation) {
    Fault& fault = platform.linter.report(violation.finding());
    fault.platforms = {platform.name()};
    fault.keys = violation.keys;
    fault.is_advice = !violation.impossible();
    return fault;
}

/// All that a verdict on the job depends on, if each of its keys has one value. Jobs that differ
/// only in their Python, say, are then judged once.
std::optional<std::string> judged_part(const Job& job, const PlatformMatrix& platform,
                                       const RuleSet& rules) {
    const auto has_several = [](const auto& column) { return column.second.size() > 1; };
    if (std::ranges::any_of(job.values, has_several)) return std::nullopt;
    std::string part;
    for (const std::string& key : rules.keys) {
        if (const Cells* cells = job.find(key)) part += cells->front().text;
        part += '\n';
    }
    for (const Build* build : platform.builds_of(job)) {
        part += build->output;
        for (const Requirement& requirement : build->requirements) {
            part.append(1, static_cast<char>(requirement.section)).append(requirement.name) += ' ';
            part += requirement.constraint;
        }
    }
    return part;
}

void judge_jobs(const RenderedPlatform& platform) {
    const RuleSet& rules = platform.rules;
    std::set<std::string> seen;
    std::set<std::string> judged_parts;
    for (const Job& job : platform.render.jobs) {
        const auto part = judged_part(job, platform.render, rules);
        if (part && !judged_parts.insert(*part).second) continue;
        for (const Verdict& verdict : judge_job(job, platform.render, rules)) {
            for (const Violation& violation : verdict.violations) {
                if (!seen.insert(violation.rule + violation.message).second) continue;
                Fault& fault = report_violation(platform, violation);
                for (const Label& place : violation.places) {
                    for (const std::string& remark : copy_remarks(platform.matrix, place.file))
                        add_once(fault.notes, remark);
                }
                fault.edits = [&platform, &rules, verdict, violation](const Strings& platforms) {
                    return violation.impossible()
                               ? validating_edits(platform.matrix, rules, verdict.row, violation,
                                                  platforms)
                               : last_supported_edits(platform.matrix, verdict, violation);
                };
            }
        }
    }
}

/// Each row that the rules can tell apart, judged as a recipe that uses every key would be.
void judge_variants(const RenderedPlatform& platform) {
    const VariantSpace& space = *platform.render.space;
    std::vector<const Entry*> entries;
    std::vector<Axis> axes;
    for (const std::string& key : platform.rules.keys) {
        if (const Entry* entry = space.spec().find(key)) {
            entries.push_back(entry);
            axes.push_back(space.axis_of(*entry));
        }
    }
    for (const Variant& variant : space.expand({}, axes)) {
        Row row;
        for (const Entry* entry : entries) row[entry->key] = &space.value(variant, *entry);
        for (const Violation& violation : judge_row(row, platform.render.platform, platform.rules))
            report_violation(platform, violation);
    }
}

void check_compatibility(Linter& linter) {
    for (const RenderedPlatform& platform : linter.platforms)
        (linter.inputs.recipe ? judge_jobs : judge_variants)(platform);
}

}  // namespace

std::vector<Rule> compatibility_rules(const RuleSet& rules) {
    std::vector<Rule> all;
    for (const CompatibilityRule& rule : rules.enabled) {
        const bool is_limit = rule.cases.empty();
        all.push_back({.name = rule.name,
                       .severity = is_limit ? Severity::Warning : Severity::Error,
                       .summary = rule.reason,
                       .page = !is_limit                         ? kImpossiblePage
                               : rule.provider == kCondaProvider ? kLastSupportedPage
                                                                 : kOtherProviderPage,
                       .check = check_compatibility,
                       .source = rule.source});
    }
    return all;
}

void check_channels(Linter& linter) {
    if (linter.options.channels == nullptr) return;
    for (Finding& finding :
         linter.options.channels->findings(linter.matrix, linter.options.rules, linter.asked))
        linter.report(std::move(finding));
}

}  // namespace varsolve
