#include "lint/registry.hpp"
#include "lint/severity_settings.hpp"

namespace varsolve::rules::added_suppression {

/// None is off.
using Level = std::optional<Severity>;

void report(Linter& linter, std::string_view subject, const Label& where, std::string_view what) {
    linter.report(subject, where, fmt::format("this change {}", what)).notes = {
        "it is judged by the settings of its base, so this counts only once it is merged"};
}

/// Reports `level` if it is below what the base gives the rule.
void check_level(Linter& linter, const std::vector<Rule>& known, std::string_view name, Level level,
                 const Label& where) {
    const auto rule = std::ranges::find(known, name, &Rule::name);
    if (rule == known.end()) return;
    const auto& base = linter.options.settings.lint;
    const auto set = base.find(name);
    if (level >= (set != base.end() ? set->second.severity : rule->severity)) return;
    report(linter, name, where,
           level ? fmt::format("lowers {} to a {}", name, to_string(*level))
                 : fmt::format("switches off {}", name));
}

void check_settings(Linter& linter, const std::vector<Rule>& known, const Settings& proposed) {
    const Settings& base = linter.options.settings;
    // A setting that is deleted has no line left.
    const Span whole{(proposed.file ? proposed.file : base.file).get()};
    for (const auto& [name, setting] : proposed.lint) {
        check_level(linter, known, name, setting.severity, setting.span);
    }
    for (const Rule& rule : known) {
        if (base.lint.contains(rule.name) && !proposed.lint.contains(rule.name))
            check_level(linter, known, rule.name, rule.severity, whole);
    }
    for (const auto& [key, differs] : {std::pair("pinning", proposed.pinning != base.pinning),
                                       {"channels", proposed.channels != base.channels},
                                       {"rules", proposed.rule_files != base.rule_files}}) {
        if (!differs) continue;
        const auto written = proposed.keys.find(key);
        const bool is_set = written != proposed.keys.end();
        report(linter, key, is_set ? written->second : whole,
               fmt::format("{} `{}` in .varsolve.yaml", is_set ? "sets" : "removes", key));
    }
}

void check(Linter& linter) {
    const auto& change = linter.options.settings.change;
    if (!change) return;
    const std::vector<Rule> known = registered_rules(linter.options.rules);
    if (change->proposed) check_settings(linter, known, *change->proposed);
    for (const FilePtr& file : change->edited_rules) {
        report(linter, "", Span{file.get()}, "edits the rules file " + file->path());
    }
    const SeveritySettings severities(linter.options.settings, linter.inputs);
    for (const auto& comment : severities.comments()) {
        if (!comment.is_well_formed()) continue;
        for (const Span& name : comment.added)
            check_level(linter, known, name.text(), parse_severity(comment.level), name);
    }
    if (const FilePtr& deleted = change->before.at("conda-forge.yml");
        deleted && linter.inputs.is_bare()) {
        linter
            .report("", Span{deleted.get()},
                    "this change deletes conda-forge.yml, so only the bare recipe is checked")
            .severity = Severity::Error;
    }
}

extern const Rule rule{.name = "added-suppression",
                       .severity = Severity::Warning,
                       .summary = "A change switches off or lowers a check that it is judged by.",
                       .page = R"(
Reported under `--settings-from`, which the GitHub action passes for a pull request. The change adds
a `# varsolve:` comment, or moves one to another line. Or it lowers a rule in `.varsolve.yaml`, names
another pinning, channel or rules file there, or edits a rules file. None of that applies until it is
merged, so the findings that it would hide are still shown. If the suppression is meant, merge it by
itself first. Deleting `conda-forge.yml` is an error, since no platform of the feedstock is checked.)",
                       .check = check,
                       .needs_no_render = true};

}  // namespace varsolve::rules::added_suppression
