#include "solve/rule_set.hpp"

#include "base/disk.hpp"
#include "smithy/variants/entry.hpp"

namespace varsolve {

RuleSet::RuleSet(std::string_view embedded_name) {
    apply(embedded_file(embedded_name));
    for (CompatibilityRule& rule : enabled) rule.builtin = true;
}

RuleSet::RuleSet(const std::vector<FilePtr>& more) {
    static const RuleSet builtin("rules.yaml");
    *this = builtin;
    for (const FilePtr& file : more) apply(file);
}

RuleSet RuleSet::without_builtin(const std::vector<FilePtr>& more) {
    RuleSet rules;
    rules.enabled.clear();
    rules.list_keys();
    for (const FilePtr& file : more) rules.apply(file);
    return rules;
}

const FactRecipe* RuleSet::find_fact(std::string_view name) const {
    const auto found = std::ranges::find(facts, name, &FactRecipe::name);
    return found != facts.end() ? &*found : nullptr;
}

std::optional<RuledLimit> RuleSet::find_limit(std::string_view package, std::string_view provider,
                                              const Version& cuda) const {
    for (auto rule = enabled.rbegin(); rule != enabled.rend(); ++rule) {
        if (!contains(rule->packages, package) || rule->provider != provider) continue;
        const VersionLimit* best = nullptr;
        for (const VersionLimit& limit : rule->limits) {
            if (compare_to_bound(cuda, Comparison::Equal, limit.cuda) != Truth::Yes) continue;
            if (best == nullptr || limit.cuda.size() > best->cuda.size()) best = &limit;
        }
        if (best != nullptr) return RuledLimit{&*rule, best};
    }
    return std::nullopt;
}

std::optional<LastSupported> RuleSet::last_supported(std::string_view package,
                                                     std::string_view provider,
                                                     const Version& cuda) const {
    const auto found = find_limit(package, provider, cuda);
    if (!found || found->limit->dropped_in) return std::nullopt;
    return LastSupported{found->limit->version, found->rule->name, found->rule->reason};
}

void RuleSet::list_keys() {
    keys.clear();
    const auto add_subjects = [&](const Conditions& conditions) {
        for (const Condition& condition : conditions) {
            if (condition.subject == kPlatformSubject || find_fact(condition.subject)) continue;
            add_once(keys, condition.subject);
        }
    };
    const auto add_packages = [&](const Strings& packages) {
        for (const std::string& package : packages) {
            if (!has_text(package, "*")) add_once(keys, key_of_package(package));
        }
    };
    for (const FactRecipe& fact : facts) {
        for (const FactSource& source : fact.sources) {
            if (!source.key.empty()) add_once(keys, source.key);
            add_subjects(source.when);
            add_packages(source.packages);
        }
    }
    for (const CompatibilityRule& rule : enabled) {
        add_subjects(rule.guard);
        if (rule.provider == kCondaProvider) add_packages(rule.packages);
        for (const RuleCase& rule_case : rule.cases) {
            add_subjects(rule_case.when);
            add_subjects(rule_case.require);
            add_packages(rule_case.uses);
        }
    }
}

}  // namespace varsolve
