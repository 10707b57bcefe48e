#include "repair/lint.hpp"

#include "repair/repair.hpp"
#include "smithy/matrix.hpp"

namespace varsolve {
namespace {

constexpr std::size_t kMostRounds = 50;

/// Keeps the platforms that were asked for. False if the finding has none of them.
bool narrow_to(Finding& finding, const std::vector<Platform>& asked) {
    if (asked.empty() || finding.platforms.empty()) return true;
    std::erase_if(finding.platforms, [&](const std::string& name) {
        return std::ranges::count(asked, name, &Platform::str) == 0;
    });
    return !finding.platforms.empty();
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

/// Lints, and searches for repairs until a finding satisfies `is_enough`. It is then the last.
LintResult lint_until(const Inputs& inputs, const LintOptions& options,
                      const std::function<bool(const Finding&)>& is_enough) {
    // A repair must hold on every platform, whichever are asked about.
    Inputs whole = inputs;
    if (!inputs.is_bare()) whole.platforms.clear();
    RowProbes probes;
    const LintedFeedstock start(render(whole), options, inputs.platforms, probes);
    LintResult result{.refusal = refusal_of(start.matrix, inputs.platforms)};
    std::vector<const Fault*> faults;
    for (const Fault& fault : start.faults) faults.push_back(&fault);
    std::ranges::stable_sort(faults, std::greater{}, &Fault::severity);
    RepairSearch search(start, probes);
    for (const Fault* fault : faults) {
        Finding finding = *fault;
        if (result.refusal != Exit::BadCall && !fault->is_always_shown &&
            !narrow_to(finding, inputs.platforms))
            continue;
        if (options.repairs && result.refusal == Exit::Fine && finding.severity != Severity::Note)
            search.repair(*fault, finding);
        if (is_enough(result.findings.emplace_back(std::move(finding)))) break;
    }
    return result;
}

}  // namespace

LintResult lint(const Inputs& inputs, const LintOptions& options) {
    return lint_until(inputs, options, [](const Finding&) { return false; });
}

FixResult fix_errors(const Inputs& inputs, const LintOptions& options, bool safe_only) {
    const auto is_to_apply = [&](const Finding& each) {
        return each.severity == Severity::Error && each.fix &&
               each.fix->target == Owner::Feedstock && (!safe_only || each.fix->safety == "safe");
    };
    FixResult result;
    Inputs current = inputs;
    while (result.repaired.size() < kMostRounds) {
        result.remaining = lint_until(current, options, is_to_apply);
        const std::vector<Finding>& found = result.remaining.findings;
        if (found.empty() || !is_to_apply(found.back())) return result;
        current = current.with(found.back().fix->changes);
        result.changes = compose(std::move(result.changes), found.back().fix->changes);
        result.repaired.push_back(found.back());
    }
    result.remaining = lint(current, options);
    for (Finding& finding : result.remaining.findings) {
        if (is_to_apply(finding))
            finding.notes.push_back(
                fmt::format("--fix stops after {} repairs: run it again", kMostRounds));
    }
    return result;
}

}  // namespace varsolve
