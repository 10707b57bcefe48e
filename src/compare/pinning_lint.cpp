#include "compare/pinning_lint.hpp"

#include <utility>

#include "compare/impact.hpp"
#include "feedstock/locate.hpp"
#include "lint/registry.hpp"
#include "lint/severity_settings.hpp"
#include "smithy/matrix.hpp"
#include "syntax/yaml/as_written.hpp"

namespace varsolve {
namespace {

/// The rules about how a file is written. They look only at files that are not the pinning's.
bool is_about_writing(std::string_view rule) {
    return is_one_of(
        rule, {"flow-list-as-selector", "ignored-selector", "malformed-selector", "malformed-value",
               "misplaced-key", "repeated-key", "selector-unknown-name", "value-joins-other-key"});
}

/// No setting makes less of a fault that the render itself reports. Those rules have no check.
bool fails_rerender(const Finding& finding, const std::vector<Rule>& registry) {
    const auto rule = std::ranges::find(registry, finding.rule, &Rule::name);
    return finding.severity == Severity::Error && rule != registry.end() && rule->source.empty() &&
           rule->check == nullptr && rule->check_platform == nullptr && rule->check_step == nullptr;
}

/// Adds the findings of `inputs`, native and cross-compiled. False if no platform renders.
bool add_variant_findings(Inputs inputs, const RuleSet& rules, bool (*is_wanted)(std::string_view),
                          std::vector<Finding>& findings) {
    const LintOptions options{.rules = rules};
    bool renders = false;
    for (const char* name : {"impact_native.yml", "impact_cross.yml"}) {
        inputs.forge_config = embedded_file(name);
        RowProbes probes;
        const Linter linter(render_variants(inputs), options, {}, probes);
        renders = renders || !linter.platforms.empty();
        for (const Fault& fault : linter.faults) {
            if (fault.severity != Severity::Note && is_wanted(fault.rule))
                merge_finding(findings, fault);
        }
    }
    return renders;
}

}  // namespace

bool is_pinning_folder(const fs::path& folder) {
    std::error_code ignored;
    const bool is_checkout =
        looks_like_feedstock(folder) || fs::is_directory(folder / "recipe/migrations", ignored);
    const fs::path home = is_checkout ? folder / "recipe" : folder;
    if (!fs::is_directory(home / "migrations", ignored) ||
        !fs::is_regular_file(home / "conda_build_config.yaml", ignored))
        return false;
    if (home == folder) return true;
    // Any other feedstock may have a folder of that name too.
    const FilePtr recipe = DiskTree(folder).read("recipe/meta.yaml");
    if (recipe && has_text(recipe->text(), "conda-forge-pinning")) return true;
    const DiskTree tree(home);
    return std::ranges::any_of(tree.list("migrations"), [&](const std::string& name) {
        if (!name.ends_with("yaml")) return false;
        const FilePtr file = tree.read("migrations/" + name);
        return file &&
               (has_text(file->text(), "migrator_ts") || has_text(file->text(), "__migrator"));
    });
}

std::vector<Finding> lint_pinning(const Inputs& options, const RuleSet& rules,
                                  const Settings& settings) {
    std::vector<Finding> findings;
    const bool renders = add_variant_findings(
        options, rules, [](std::string_view) { return true; }, findings);
    Inputs as_own = options;
    as_own.pinning = nullptr;
    as_own.extra_configs = {options.pinning->config};
    add_variant_findings(as_own, rules, is_about_writing, findings);
    for (const FilePtr& migrator : renders ? options.pinning->migrators : std::vector<FilePtr>{}) {
        as_own.pinning = std::make_shared<Pinning>(Pinning{.config = options.pinning->config});
        as_own.extra_configs.clear();
        as_own.migrators = {migrator};
        add_variant_findings(as_own, rules, is_about_writing, findings);
        for (Finding& finding :
             review_migrator(migrator, options, rules, OtherMigrators::LeftOut).findings)
            merge_finding(findings, std::move(finding));
    }
    const std::vector<Rule> registry = registered_rules(rules);
    const SeveritySettings severities(settings, options);
    for (Finding& finding : std::exchange(findings, {})) {
        if (finding.rule == "duplicate-jobs") {
            finding.severity = Severity::Note;
            finding.notes.emplace_back(
                "only a recipe that uses the keys in which the rows differ gets both");
        }
        if (fails_rerender(finding, registry) || severities.apply(finding))
            findings.push_back(std::move(finding));
    }
    for (Finding& finding : findings) {
        Strings& platforms = finding.platforms;
        std::ranges::sort(platforms);
        platforms.erase(std::ranges::unique(platforms).begin(), platforms.end());
    }
    std::ranges::stable_sort(findings, std::greater{}, &Finding::severity);
    return findings;
}

std::optional<Finding> edited_timestamp(const Pinning& base, const SourceFile& now) {
    const FilePtr old = open_migrator(base, now.name());
    if (!old) return std::nullopt;
    const YamlNode* was = AsWritten::of(*old).root().find("migrator_ts");
    const YamlNode* is = AsWritten::of(now).root().find("migrator_ts");
    if (was == nullptr || is == nullptr || was->text == is->text) return std::nullopt;
    return Finding{
        .rule = "migrator-timestamp-edited",
        .message = fmt::format("migrator_ts of {} changes from {} to {}, so every feedstock that "
                               "has taken it loses it at its next rerender",
                               now.name(), was->text, is->text),
        .where = is->span,
        .culprits = {{was->span, "what the feedstocks' copies have"}},
        .notes = {"restore the timestamp; to run the migration again, raise migration_number"},
        .subject = std::string(now.name())};
}

FilePtr open_migrator(const Pinning& pinning, std::string_view name) {
    const auto found = std::ranges::find(pinning.migrators, name, &SourceFile::name);
    return found != pinning.migrators.end() ? *found : nullptr;
}

}  // namespace varsolve
