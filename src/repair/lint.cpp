#include "repair/lint.hpp"

#include "repair/repair.hpp"
#include "smithy/matrix.hpp"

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
        result.findings.push_back(std::move(finding));
    }
    return result;
}

FixResult fix_errors(const Inputs& inputs, const LintOptions& options, bool safe_only) {
    FixResult result;
    Inputs current = inputs;
    for (int round = 0;; ++round) {
        result.remaining = lint(current, options);
        const auto next = std::ranges::find_if(result.remaining.findings, [&](const Finding& each) {
            return each.severity == Severity::Error && each.fix &&
                   (!safe_only || each.fix->safety == "safe") &&
                   each.fix->target == Owner::Feedstock;
        });
        if (next == result.remaining.findings.end() || round == kMostRounds) return result;
        current = current.with(next->fix->changes);
        result.changes = compose(std::move(result.changes), next->fix->changes);
        result.repaired.push_back(*next);
    }
}

}  // namespace varsolve
