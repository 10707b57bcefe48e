#pragma once

#include "lint/fault.hpp"

/// One function for each file in this folder. docs/lint-rules.md describes their rules.
namespace varsolve {

/// These run for each platform that has rendered.
void lint_repeated_keys(Examination& examination, const Scene& scene);
void lint_ignored_overrides(Examination& examination, const Scene& scene);
void lint_overridden_config(Examination& examination, const Scene& scene);
void lint_dropped_rows(Examination& examination, const Scene& scene);
void lint_migrator_conflicts(Examination& examination, const Scene& scene);
void lint_mixed_rows(Examination& examination, const Scene& scene);
void lint_duplicate_jobs(Examination& examination, const Scene& scene);
void lint_unknown_keys(Examination& examination, const Scene& scene);
void lint_unapplied_migrators(Examination& examination, const Scene& scene);
void lint_stale_migrators(Examination& examination, const Scene& scene);

/// These run once.
void lint_flow_lists(Examination& examination);
void lint_render_failures(Examination& examination);
void lint_blind_selectors(Examination& examination);
void lint_dead_selectors(Examination& examination);
void lint_selector_types(Examination& examination);
void lint_ignored_selectors(Examination& examination);
void lint_missing_jobs(Examination& examination);
void lint_compatibility(Examination& examination);

}  // namespace varsolve
