#include "lint/selectors.hpp"

namespace varsolve::rules::selector_unknown_name {

void check(Linter& linter) {
    for (const SelectorSite* site : all_sites(linter.matrix)) {
        const UnknownNames unknown(linter, *site);
        if (unknown.misspelled != nullptr && !unknown.make_it_never_true())
            unknown.report(
                linter, fmt::format("reads {}, which is always false", unknown.misspelled->name));
    }
}

extern const Rule rule{.name = "selector-unknown-name",
                       .severity = Severity::Warning,
                       .summary = "A name in a selector is misspelled, and so is always false.",
                       .page = R"(
The selector can still be true, but not where it was meant to be. For example, `# [osx or windows]`
is false on Windows, whose name is `win`. Correct the name.)",
                       .check = check};

}  // namespace varsolve::rules::selector_unknown_name
