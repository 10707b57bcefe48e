#include "lint/skips.hpp"

namespace varsolve::rules::no_jobs {

void check(Linter& linter) {
    if (!linter.inputs.recipe || linter.matrix.failed() || !linter.inputs.platforms.empty() ||
        linter.matrix.job_count() > 0)
        return;
    Fault& fault = linter.report("", Span{linter.inputs.recipe.get()},
                                 "the feedstock has no job on any platform");
    fault.keys = {std::string(kCudaKey)};
    Strings skips;
    for (const RenderedPlatform& platform : linter.platforms) {
        for (const Decision& skip : platform.render.recipe.skips()) {
            if (skip.decided.file == nullptr) continue;
            const Span condition = skip_condition(skip.decided);
            if (contains(skips, fmt::format("`{}`", condition.text()))) continue;
            skips.push_back(fmt::format("`{}`", condition.text()));
            fault.culprits.emplace_back(condition, "true on " + platform.name());
            for (const Entry* entry : platform.render.recipe.skip_keys) {
                if (!has_word(condition.text(), entry->key == "python" ? "py" : entry->key))
                    continue;
                fault.notes.push_back(fmt::format("{} is {} there, from {}", entry->key,
                                                  join_few(texts(entry->values)),
                                                  entry->span.str()));
            }
        }
    }
    if (skips.empty()) {
        fault.notes = {
            "no platform that conda-forge.yml enables can build it; a noarch recipe needs one of "
            "its noarch_platforms"};
        return;
    }
    fault.message += ": every variant meets the skip " + join(skips, " or ");
    fault.where = fault.culprits[0];
    if (const auto skip = CudaSkip::find(linter); skip && has_text(skip->condition.text(), "cuda"))
        skip->blame(fault);
}

extern const Rule rule{.name = "no-jobs",
                       .summary = "Every variant is skipped, so CI is green and builds nothing.",
                       .page = R"(
For example, the recipe has `skip: true  # [py<313]` before the pinning has Python 3.13. Loosen the
skip, or add the migrator that brings the row.)",
                       .check = check};

}  // namespace varsolve::rules::no_jobs
