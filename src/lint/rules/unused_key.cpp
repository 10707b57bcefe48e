#include "lint/rule.hpp"
#include "lint/unheard_keys.hpp"

namespace varsolve::rules::unused_key {

void check(Linter& linter) {
    if (linter.matrix.failed() || linter.matrix.job_count() == 0) return;
    for (const UnheardKey& unheard : linter.shared<UnheardKeys>().keys) {
        // A migrator is written for many recipes.
        if (!unheard.meant.empty() || linter.matrix.choice_of(unheard.span.file) != nullptr)
            continue;
        Fault& fault =
            linter.report(unheard.key, unheard.span,
                          fmt::format("{} sets {}, which neither the recipe nor the pinning has",
                                      unheard.span.file_name(), unheard.key));
        fault.is_advice = true;
        if (std::ranges::adjacent_find(unheard.values, std::not_equal_to{}) != unheard.values.end())
            fault.severity = Severity::Warning;
    }
}

extern const Rule rule{.name = "unused-key",
                       .severity = Severity::Note,
                       .summary = "A key of the recipe's config reaches no job.",
                       .page = R"(
A key counts only if the recipe or a build script names it. This one is often left over from a
requirement that is gone. Delete it, or use it. It is a warning when the key has several values,
since each was meant to give a build.)",
                       .check = check};

}  // namespace varsolve::rules::unused_key
