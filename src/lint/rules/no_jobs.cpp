#include "lint/open_migrations.hpp"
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
    Strings tested;
    for (const RenderedPlatform& platform : linter.platforms) {
        for (const Decision& skip : platform.render.recipe.skips()) {
            if (skip.decided.file == nullptr) continue;
            const Span condition = skip_condition(skip.decided);
            if (contains(skips, fmt::format("`{}`", condition.text()))) continue;
            skips.push_back(fmt::format("`{}`", condition.text()));
            fault.culprits.emplace_back(condition, "true on " + platform.name());
            for (const Entry* entry : platform.render.recipe.skip_keys) {
                if (!has_word(condition.text(), entry->key) &&
                    !(entry->key == "python" && has_word(condition.text(), "py")))
                    continue;
                add_once(tested, entry->key);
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
    offer_open_migrations(linter, fault, tested,
                          [](const Matrix& taken) { return taken.job_count() > 0; });
}

extern const Rule rule{.name = "no-jobs",
                       .summary = "Every variant is skipped, so CI is green and builds nothing.",
                       .page = R"(
For example, the recipe has `skip: true  # [py<313]` before the pinning has Python 3.13. Where an
open migration brings that row, the repair is to take its migrator. Otherwise loosen the skip.)",
                       .check = check};

}  // namespace varsolve::rules::no_jobs
