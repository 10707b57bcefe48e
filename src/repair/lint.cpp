#include "repair/lint.hpp"

#include "lint/cuda_lints.hpp"
#include "lint/misspelled_platform.hpp"
#include "lint/severity_settings.hpp"
#include "repair/search.hpp"
#include "smithy/render.hpp"

namespace varsolve {
namespace {

constexpr int kMostRounds = 50;

/// Keeps the platforms that were asked for. False if the finding has none of them.
bool narrow_to(Finding& finding, const std::vector<Platform>& asked) {
    if (asked.empty() || finding.platforms.empty()) return true;
    std::erase_if(finding.platforms, [&](const std::string& name) {
        return std::ranges::count(asked, name, &Platform::str) == 0;
    });
    return !finding.platforms.empty();
}

/// Whether a fault shows only on platforms that a misspelling made up, and so goes away with it.
bool is_only_on(const Finding& finding, const std::vector<Finding>& misspellings) {
    const auto is_made_up = [&](const std::string& platform) {
        return std::ranges::any_of(misspellings, [&](const Finding& misspelling) {
            return contains(misspelling.platforms, platform);
        });
    };
    return !finding.platforms.empty() && std::ranges::all_of(finding.platforms, is_made_up);
}

/// `findings`, and the others that no repair is searched for.
std::vector<Finding> further_findings(std::vector<Finding> findings, const Inputs& inputs,
                                      const Matrix& whole, const LintOptions& options) {
    const SeveritySettings severities(options.settings, inputs);
    std::ranges::move(severities.mistakes(options.rules), std::back_inserter(findings));
    std::optional<Matrix> part;
    if (whole.inputs.platforms != inputs.platforms) {
        part = render(inputs);
        for (Finding& finding : part->findings()) {
            if (finding.rule == "platform-not-enabled") findings.push_back(std::move(finding));
        }
    }
    if (!whole.failure)
        std::ranges::move(cuda_findings(part ? *part : whole, options.rules),
                          std::back_inserter(findings));
    if (options.more)
        std::ranges::move(options.more(part ? *part : whole), std::back_inserter(findings));
    std::vector<Finding> kept;
    for (Finding& finding : findings) {
        finding.feedstock = inputs.root;
        if (severities.apply(finding)) kept.push_back(std::move(finding));
    }
    return kept;
}

Exit refusal_of(const Matrix& matrix, const std::vector<Platform>& asked) {
    Exit worst = matrix.failure ? matrix.failure->exit() : Exit::Fine;
    for (const PlatformMatrix& platform : matrix.platforms) {
        if (platform.failure && (asked.empty() || contains(asked, platform.platform) ||
                                 platform.failure->exit() == Exit::BadCall))
            worst = std::max(worst, platform.failure->exit());
    }
    return worst == Exit::Failed ? Exit::Fine : worst;
}

}  // namespace

LintResult lint(const Inputs& inputs, const LintOptions& options) {
    // A repair must hold on every platform, whichever are asked about.
    Inputs whole = inputs;
    if (!inputs.is_bare()) whole.platforms.clear();
    RowProbes probed;
    const Trial start(whole, options.rules, options.settings, probed);
    LintResult result{.refusal = refusal_of(start.matrix, inputs.platforms)};

    std::vector<Finding> misspellings;
    if (!start.matrix.failure) misspellings = misspelled_platforms(inputs);
    std::vector<const Fault*> faults;
    for (const Fault& fault : start.faults()) {
        if (result.refusal != Exit::Fine || !is_only_on(fault.finding, misspellings))
            faults.push_back(&fault);
    }
    std::ranges::stable_sort(faults, std::greater{},
                             [](const Fault* fault) { return fault->finding.severity; });
    RepairSearch search(start, options.settings, probed);
    for (const Fault* fault : faults) {
        Finding finding = fault->finding;
        if (result.refusal != Exit::BadCall && !narrow_to(finding, inputs.platforms)) continue;
        if (options.repairs && result.refusal == Exit::Fine && finding.severity != Severity::Note) {
            finding = search.repaired(*fault);
            narrow_to(finding, inputs.platforms);
        }
        result.findings.push_back(std::move(finding));
    }
    if (result.refusal != Exit::BadCall) {
        std::ranges::move(further_findings(std::move(misspellings), inputs, start.matrix, options),
                          std::back_inserter(result.findings));
    }
    std::ranges::stable_sort(result.findings, std::greater{}, &Finding::severity);
    return result;
}

FixResult fix_errors(const Inputs& inputs, const LintOptions& options) {
    FixResult result;
    Inputs current = inputs;
    for (int round = 0;; ++round) {
        result.remaining = lint(current, options);
        const auto next = std::ranges::find_if(result.remaining.findings, [](const Finding& each) {
            return each.severity == Severity::Error && each.fix &&
                   each.fix->target == Owner::Feedstock;
        });
        if (next == result.remaining.findings.end() || round == kMostRounds) return result;
        current = current.with(next->fix->changes);
        result.changes = compose(std::move(result.changes), next->fix->changes);
        result.repaired.push_back(*next);
    }
}

std::vector<Finding> diagnose(const Matrix& matrix, const RuleSet& rules) {
    RowProbes probed;
    Examination examination(matrix, rules, probed);
    find_faults(examination);
    std::vector<Finding> findings;
    for (Fault& fault : examination.faults) findings.push_back(std::move(fault.finding));
    return findings;
}

}  // namespace varsolve
