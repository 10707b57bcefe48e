#include "lint/registry.hpp"

namespace varsolve {

#define RULE(NAME)          \
    namespace rules::NAME { \
    extern const Rule rule; \
    }
#define COMPATIBILITY_RULES
#include "lint/rules.inc"
#undef RULE
#undef COMPATIBILITY_RULES

std::vector<Rule> registered_rules(const RuleSet& compatibility) {
    std::vector<Rule> all;
#define RULE(NAME) all.push_back(rules::NAME::rule);
#define COMPATIBILITY_RULES append(all, compatibility_rules(compatibility));
#include "lint/rules.inc"
#undef RULE
#undef COMPATIBILITY_RULES
    return all;
}

}  // namespace varsolve
