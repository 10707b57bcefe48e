#include "lint/selectors.hpp"

namespace varsolve::rules::selector_never_true {

void check(Linter& linter) {
    for (const SelectorSite* site : all_sites(linter.matrix)) {
        const UnknownNames unknown(linter, *site);
        if (!unknown.make_it_never_true()) continue;
        Fault& fault = unknown.report(linter, "can never be true");
        if (unknown.names.empty() || !unknown.misspelled.empty()) continue;
        const std::string& name = unknown.names[0];
        const bool is_jinja = unknown.reads_jinja(linter.inputs);
        fault.notes = {unknown.cause(linter.inputs)};
        // A test of a key that the pinning has since dropped does no harm.
        if (!is_jinja && !is_language_name(name) && has_text(site->text, "=="))
            fault.severity = Severity::Note;
    }
}

extern const Rule rule{
    .name = "selector-never-true",
    .severity = Severity::Warning,
    .summary = "No platform and no Python satisfies a selector, so its line never counts.",
    .page = R"(
For example, `# [linux and osx]`, or `# [linux_64]`, since a name that nothing defines is False. It
is a note when the selector only tests a key that no file has any more. Correct the selector.)",
    .check = check};

}  // namespace varsolve::rules::selector_never_true
