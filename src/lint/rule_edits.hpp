#pragma once

#include "lint/fault.hpp"
#include "solve/job_verdicts.hpp"

/// Edits for a row that breaks a compatibility rule.
namespace varsolve {

/// Another system in conda-forge.yml, another value for the blamed key, or one migrator less.
Edits validating_edits(const Scene& scene, const JudgedRow& judged, const Violation& violation,
                       const Strings& platforms);

/// Pins the requirement in meta.yaml for this one CUDA version.
Edits last_supported_edits(const Scene& scene, const JudgedRow& judged, const Violation& violation);

}  // namespace varsolve
