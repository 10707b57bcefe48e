#include "repair/trial.hpp"

#include "lint/severity_settings.hpp"
#include "smithy/render.hpp"

namespace varsolve {

Trial::Trial(const Inputs& inputs, const RuleSet& rules, const Settings& settings,
             RowProbes& probed)
    : matrix(render(inputs)), examination(matrix, rules, probed) {
    find_faults(examination);
    const SeveritySettings severities(settings, matrix.inputs);
    std::vector<Fault> kept;
    for (Fault& fault : examination.faults) {
        if (fault.is_fatal || severities.apply(fault.finding)) kept.push_back(std::move(fault));
    }
    examination.faults = std::move(kept);
}

}  // namespace varsolve
