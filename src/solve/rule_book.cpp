#include "solve/rule_book.hpp"

#include "solve/rule_set.hpp"

namespace varsolve {

const FactRecipe* RuleBook::find_fact(std::string_view name) const {
    const auto found = std::ranges::find(facts, name, &FactRecipe::name);
    return found != facts.end() ? &*found : nullptr;
}

std::optional<RuledLimit> RuleBook::find_limit(std::string_view package, std::string_view provider,
                                               const Version& cuda) const {
    for (auto rule = rules.rbegin(); rule != rules.rend(); ++rule) {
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

void RuleBook::drop_builtin_rules() {
    std::erase_if(rules, [](const CompatibilityRule& rule) { return rule.builtin; });
}

void RuleBook::list_keys() {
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
    for (const CompatibilityRule& rule : rules) {
        add_subjects(rule.guard);
        if (rule.provider == kCondaProvider) add_packages(rule.packages);
        for (const RuleCase& rule_case : rule.cases) {
            add_subjects(rule_case.when);
            add_subjects(rule_case.require);
            add_packages(rule_case.uses);
        }
    }
}

std::string key_of_package(std::string_view package) { return replace_all(package, "-", "_"); }

}  // namespace varsolve
