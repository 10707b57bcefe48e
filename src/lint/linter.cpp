#include "lint/linter.hpp"

#include "lint/registry.hpp"
#include "lint/severity_settings.hpp"

namespace varsolve {

Linter::Linter(Matrix rendered, const LintOptions& given, std::vector<Platform> named,
               RowProbes& probes)
    : matrix(std::move(rendered)), options(given), asked(std::move(named)) {
    for (const PlatformMatrix& platform : matrix.platforms) {
        if (!platform.failure) platforms.emplace_back(*this, platform, probes);
    }
    const std::vector<Rule> rules = registered_rules(options.rules);
    report_render_findings(rules);
    render_findings_ = faults.size();
    // What is past a limit is not judged.
    if (matrix.exit() == Exit::BadCall) return;
    for (const Rule& rule : rules) run(rule);
    running_ = nullptr;
    merge_platforms();
    const SeveritySettings severities(options.settings, inputs);
    for (Fault& fault : std::exchange(faults, {})) {
        if (fault.is_fatal || severities.apply(fault)) faults.push_back(std::move(fault));
    }
}

void Linter::report_render_findings(const std::vector<Rule>& rules) {
    for (const Finding& finding : matrix.findings()) {
        Fault& fault = report(finding);
        fault.is_fatal = finding.severity == Severity::Error;
        const auto rule = std::ranges::find(rules, finding.rule, &Rule::name);
        if (rule == rules.end() || finding.where.file == nullptr) continue;
        if (rule->line_edits != nullptr) {
            fault.edits = [edits = rule->line_edits, line = finding.where](const Strings&) {
                return edits(line);
            };
        }
        if (rule->edits == nullptr || finding.platforms.empty()) continue;
        fault.keys = {std::string(finding.where.text())};
        fault.edits = [this, edits = rule->edits, finding](const Strings& names) {
            return edits({matrix, *matrix.find(names.front()), finding});
        };
    }
}

void Linter::run(const Rule& rule) {
    if (matrix.failure && !rule.needs_no_render) return;
    const Rule* previous = std::exchange(running_, &rule);
    if (rule.check != nullptr && (previous == nullptr || previous->check != rule.check))
        rule.check(*this);
    for (const RenderedPlatform& platform : platforms) {
        if (rule.check_platform != nullptr) rule.check_platform(platform);
        for (const MigratorStep& step : platform.steps()) {
            if (rule.check_step != nullptr) rule.check_step(step);
        }
    }
}

void Linter::merge_platforms() {
    std::multimap<std::string, Fault*> by_identity;
    for (Fault& fault : std::exchange(faults, {})) {
        for (const WantedBuild& wanted : fault.wanted) {
            if (!find(wanted.platform)->builds(wanted.main_key, wanted.cell().text))
                fault.parts.push_back(wanted.cell().text);
        }
        std::string identity = fault.identity();
        const auto [first, last] = by_identity.equal_range(identity);
        const auto same = std::find_if(
            first, last, [&](const auto& each) { return each.second->reads_like(fault); });
        if (same == last) {
            by_identity.emplace(std::move(identity), &faults.emplace_back(std::move(fault)));
            continue;
        }
        Fault& known = *same->second;
        for (const auto& name : fault.platforms) add_once(known.platforms, name);
        for (const auto& key : fault.keys) add_once(known.keys, key);
        known.is_slip = known.is_slip || fault.is_slip;
        known.severity = std::max(known.severity, fault.severity);
        append(known.wanted, std::move(fault.wanted));
    }
}

Fault& Linter::report(Finding finding) {
    finding.feedstock = inputs.root;
    return faults.emplace_back(Fault{std::move(finding)});
}

Fault& Linter::report(std::string_view subject, const Label& where, std::string message) {
    return report({.rule = std::string(running_->name),
                   .severity = running_->severity,
                   .message = std::move(message),
                   .where = where,
                   .subject = where.file_name().append(": ").append(subject)});
}

const RenderedPlatform* Linter::find(const Platform& platform) const {
    const auto found = std::ranges::find(platforms, platform.str(), &RenderedPlatform::name);
    return found != platforms.end() ? &*found : nullptr;
}

std::vector<Fault*> Linter::failures_in(const SourceFile& file) {
    std::vector<Fault*> found;
    for (std::size_t i = 0; i < std::min(render_findings_, faults.size()); ++i) {
        if (faults[i].is_fatal && faults[i].where.file == &file) found.push_back(&faults[i]);
    }
    return found;
}

std::vector<const SourceFile*> Linter::own_configs() const {
    std::vector<const SourceFile*> files;
    if (inputs.local_config && contains(inputs.variant_files(), inputs.local_config))
        files.push_back(inputs.local_config.get());
    if (inputs.variants_yaml && inputs.is_recipe_yaml())
        files.push_back(inputs.variants_yaml.get());
    for (const FilePtr& file : inputs.extra_configs) files.push_back(file.get());
    for (const MigratorChoice& choice : matrix.migrators) {
        if (choice.applied == choice.local) files.push_back(choice.local.get());
    }
    return files;
}

std::vector<ConfigPtr> Linter::readings_of(const SourceFile& file) const {
    std::vector<ConfigPtr> readings;
    for (const PlatformMatrix& platform : matrix.platforms) {
        if (const ConfigPtr config = matrix.config_on(platform, file)) add_once(readings, config);
    }
    return readings;
}

bool Linter::uses(std::string_view key) const {
    return std::ranges::any_of(platforms,
                               [&](const auto& platform) { return platform.uses(key); }) ||
           (platforms.size() < matrix.platforms.size() && recipe_mentions(inputs, key));
}

}  // namespace varsolve
