#include "lint/registry.hpp"
#include "lint/severity_settings.hpp"

namespace varsolve::rules::invalid_setting {

void check_name(Linter& linter, const std::vector<Rule>& known, Span where, std::string_view name) {
    if (std::ranges::count(known, name, &Rule::name) > 0) return;
    Fault& fault = linter.report(name, where, fmt::format("there is no rule {}", name));
    for (const Rule& other : known) {
        if (is_near(other.name, name))
            fault.where.remark = fmt::format("did you mean {}?", other.name);
    }
}

void check(Linter& linter) {
    const auto& change = linter.options.settings.change;
    if (change && change->failure) {
        // Once it is merged, no command can read the feedstock.
        Fault& fault = linter.report("", change->failure->where, change->failure->message);
        fault.severity = Severity::Error;
        fault.notes = change->failure->notes;
    }
    const Settings& settings =
        change && change->proposed ? *change->proposed : linter.options.settings;
    const SeveritySettings severities(settings, linter.inputs);
    if (settings.lint.empty() && severities.comments().empty()) return;
    // A built-in rule that a rules file switches off is still a rule.
    const RuleSet built_in;
    std::vector<Rule> known = registered_rules(linter.options.rules);
    append(known, registered_rules(built_in));
    for (const auto& [name, setting] : settings.lint) check_name(linter, known, setting.span, name);
    for (const auto& comment : severities.comments()) {
        if (comment.is_well_formed()) {
            for (const Span& name : comment.rules) check_name(linter, known, name, name.text());
            continue;
        }
        Fault& fault = linter.report(comment.span.whole_line().text(), comment.span,
                                     "this comment is not of the form `# varsolve: LEVEL RULE`");
        fault.notes = {"LEVEL is off, note, warning or error"};
    }
}

extern const Rule rule{.name = "invalid-setting",
                       .severity = Severity::Warning,
                       .summary = "A setting for lint names no rule of lint, and so does nothing.",
                       .page = R"(
For example, `.varsolve.yaml` has `repeated-keys: off`, or a `# varsolve:` comment lacks its level.
Correct the name. `varsolve rule` lists the rules. Under `--settings-from`, a `.varsolve.yaml` that
the change makes unreadable is an error.)",
                       .check = check,
                       .needs_no_render = true};

}  // namespace varsolve::rules::invalid_setting
