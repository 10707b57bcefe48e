#include <array>

#include "lint/selectors.hpp"

namespace varsolve::rules::selector_unknown_name {

void check(Linter& linter) {
    for (const SelectorSite* site : all_sites(linter.matrix)) {
        const UnknownNames unknown(linter, *site);
        if ((unknown.names.empty() && unknown.misspelled.empty()) || unknown.make_it_never_true())
            continue;
        if (!unknown.misspelled.empty()) {
            unknown.report(linter,
                           fmt::format("reads {}, which {}", unknown.misspelled,
                                       has_text(unknown.misspelled, "-") ? "is a subtraction"
                                                                         : "is always false"));
            continue;
        }
        Fault& fault = unknown.report(
            linter, fmt::format("reads {}, which is always false", unknown.names[0]));
        fault.notes = {unknown.cause(linter.inputs)};
        const auto starts_it = [&](const char* os) { return unknown.names[0].starts_with(os); };
        if (std::ranges::none_of(std::array{"linux", "osx", "win"}, starts_it) &&
            !unknown.reads_jinja(linter.inputs) && !is_language_name(unknown.names[0]))
            fault.severity = Severity::Note;
    }
}

extern const Rule rule{.name = "selector-unknown-name",
                       .severity = Severity::Warning,
                       .summary = "A name in a selector is misspelled, and so is always false.",
                       .page = R"(
The selector can still be true, but not where it was meant to be. For example, `# [osx or windows]`
is false on Windows, whose name is `win`, and `x86-64` is a subtraction. Correct the name. It is a
note when the name is like no other, since the pinning may have dropped a key.)",
                       .check = check};

}  // namespace varsolve::rules::selector_unknown_name
