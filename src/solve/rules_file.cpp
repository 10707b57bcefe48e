#include <set>

#include "base/error.hpp"
#include "solve/rule_set.hpp"
#include "syntax/yaml/parse.hpp"

namespace varsolve {
namespace {

constexpr std::string_view kRulesFormat = "1";
constexpr const char* kQuoteAdvice = "put quotes around a value that starts with >, ! or *";

Error bad_rules(const YamlNode& node, std::string message, std::string advice = {}) {
    Error error = bad_call(std::move(message), std::move(advice), node.span);
    error.finding().rule = "bad-rules-file";
    return error;
}

const std::string& read_text(const YamlNode& node, std::string_view what) {
    if (node.is_scalar() && !trim(node.text).empty()) return node.text;
    throw bad_rules(node, fmt::format("{} must be a text that is not empty", what), kQuoteAdvice);
}

/// The pairs of a mapping whose keys are distinct texts. `what` names it in a message.
const std::vector<YamlNode::Pair>& read_pairs(const YamlNode& node, std::string_view what) {
    if (!node.is_mapping()) {
        throw bad_rules(node, fmt::format("{} must be a mapping, with `name: value` lines", what));
    }
    std::set<std::string_view> seen;
    for (const auto& [key, value] : node.pairs) {
        if (!seen.insert(read_text(*key, "a name")).second) {
            throw bad_rules(*key, fmt::format("`{}` stands twice in {}", key->text, what),
                            "keep one of them");
        }
    }
    return node.pairs;
}

/// The same for a mapping that may hold only `fields`.
void check_fields(const YamlNode& node, std::string_view what, const Strings& fields) {
    for (const auto& [key, value] : read_pairs(node, what)) {
        if (!contains(fields, key->text)) {
            throw bad_rules(*key, fmt::format("`{}` is not a field of {}", key->text, what),
                            "its fields are " + join_and(fields));
        }
        if (value->is_null()) throw bad_rules(*key, fmt::format("`{}` has no value", key->text));
    }
}

/// The items of a list that is not empty.
const std::vector<YamlPtr>& read_items(const YamlNode& node, std::string_view what) {
    if (node.is_sequence() && !node.items.empty()) return node.items;
    throw bad_rules(node, fmt::format("{} must be a list with at least one item", what));
}

/// A field that holds one text or a list of them; empty if it is absent.
Strings read_texts(const YamlNode& mapping, std::string_view field) {
    const YamlNode* node = mapping.find(field);
    if (node == nullptr) return {};
    const std::string what = fmt::format("`{}`", field);
    if (!node->is_sequence()) return {read_text(*node, what)};
    Strings found;
    for (const YamlPtr& item : read_items(*node, what)) found.push_back(read_text(*item, what));
    return found;
}

Version read_version(const YamlNode& node) {
    const auto parsed = numeric_version(read_text(node, "a version"));
    if (parsed) return *parsed;
    throw bad_rules(node, fmt::format("`{}` is not a version: {}", node.text, parsed.reason()),
                    "write one like 11.8, with no operator or wildcard");
}

/// None if the node is not one of YAML's words for true or false.
std::optional<bool> read_boolean(const YamlNode& node) {
    const std::string word = to_lower(node.text);
    if (is_one_of(word, {"on", "true", "yes"})) return true;
    if (is_one_of(word, {"off", "false", "no"})) return false;
    return std::nullopt;
}

ValueTest::Bound read_bound(std::string_view term, const YamlNode& node, const RuleSet& rules) {
    ValueTest::Bound bound{take_comparison(term).value_or(Comparison::Equal)};
    if (term.starts_with('$')) {
        bound.fact = term.substr(1);
        if (rules.find_fact(bound.fact) != nullptr) return bound;
        Strings names;
        for (const FactRecipe& fact : rules.facts) names.push_back(fact.name);
        throw bad_rules(node, fmt::format("there is no fact `{}`", bound.fact),
                        "the facts are " + join_and(names));
    }
    const auto version = numeric_version(term);
    bound.version = version;
    if (version) return bound;
    throw bad_rules(
        node, fmt::format("`{}` is not a comparison of versions: {}", node.text, version.reason()),
        "write it like \">=11.2,<12\", and give alternatives as a list");
}

ValueTest read_test(const YamlNode& node, const RuleSet& rules) {
    if (node.is_null() && !node.text.empty()) return {ValueTest::Kind::Absent, "unset"};
    const std::string& written = read_text(node, "a condition");
    std::string_view operand = written;
    const Comparison comparison = take_comparison(operand).value_or(Comparison::Equal);
    const bool is_equality = comparison == Comparison::Equal || comparison == Comparison::NotEqual;
    const bool is_pattern = is_equality && !operand.empty() && !numeric_version(operand) &&
                            operand.find_first_of("$<>|~=") == std::string_view::npos &&
                            !(is_digit(operand[0]) && has_text(operand, ","));
    if (is_pattern) {
        const bool negated = comparison == Comparison::NotEqual;
        return {negated ? ValueTest::Kind::NotPattern : ValueTest::Kind::Pattern,
                std::string(operand)};
    }
    ValueTest test{ValueTest::Kind::Bounds, written};
    for (const std::string_view term : split(written, ',')) {
        test.bounds.push_back(read_bound(term, node, rules));
    }
    const auto equalities =
        std::ranges::count(test.bounds, Comparison::Equal, &ValueTest::Bound::comparison);
    if (equalities > 1) {
        throw bad_rules(node, fmt::format("no version is all of `{}`", written),
                        "a comma means \"and\"; give alternatives as a list");
    }
    return test;
}

/// A field that holds conditions; empty if it is absent. `$NAME` must be one of the rules' facts.
Conditions read_conditions(const YamlNode& mapping, std::string_view field, const RuleSet& rules) {
    const YamlNode* node = mapping.find(field);
    if (node == nullptr) return {};
    Conditions found;
    for (const auto& [key, value] : read_pairs(*node, fmt::format("`{}`", field))) {
        Condition& condition = found.emplace_back(Condition{key->text, {}, key->span});
        if (value->is_null() && value->text.empty()) {
            throw bad_rules(*key, fmt::format("`{}` has no value", key->text), kQuoteAdvice);
        }
        if (!value->is_sequence()) {
            condition.any_of.push_back(read_test(*value, rules));
            continue;
        }
        for (const YamlPtr& item : read_items(*value, "a choice of values")) {
            condition.any_of.push_back(read_test(*item, rules));
        }
    }
    if (found.empty()) throw bad_rules(*node, fmt::format("`{}` holds no condition", field));
    return found;
}

/// `owner` is the node whose line a message shows.
const YamlNode& needed_field(const YamlNode& node, std::string_view field, const YamlNode& owner,
                             std::string_view what) {
    if (const YamlNode* found = node.find(field)) return *found;
    throw bad_rules(owner, fmt::format("{} needs `{}`", what, field));
}

/// Facts cannot read facts, so no definition can loop.
void refuse_facts(const Conditions& conditions, const RuleSet& rules) {
    for (const Condition& condition : conditions) {
        bool reads_fact = rules.find_fact(condition.subject) != nullptr;
        for (const ValueTest& test : condition.any_of) reads_fact |= has_text(test.text, "$");
        if (!reads_fact) continue;
        throw bad_rules({.span = condition.span},
                        "the `when` of a fact can read variant keys and the platform, not facts");
    }
}

FactSource read_fact_source(const YamlNode& node, const RuleSet& rules) {
    check_fields(node, "a fact's source", {"key", "package", "when", "values", "after"});
    FactSource source{.packages = read_texts(node, "package"),
                      .when = read_conditions(node, "when", rules),
                      .after = read_texts(node, "after")};
    refuse_facts(source.when, rules);
    if (node.find("key") != nullptr || source.packages.empty()) {
        source.key = read_text(needed_field(node, "key", node, "a fact's source"), "`key`");
    }
    if (const YamlNode* values = node.find("values")) {
        for (const auto& [pattern, value] : read_pairs(*values, "`values`")) {
            source.values.emplace_back(pattern->text, read_version(*value));
        }
    }
    if (!source.packages.empty() + !source.values.empty() + !source.after.empty() > 1) {
        throw bad_rules(node, "a fact's source takes only one of `package`, `values` and `after`");
    }
    return source;
}

void apply_facts(RuleSet& rules, const YamlNode& node) {
    for (const auto& [name, sources] : read_pairs(node, "`facts`")) {
        if (name->text == kPlatformSubject || !std::ranges::all_of(name->text, is_word)) {
            throw bad_rules(*name, fmt::format("a fact cannot be named `{}`", name->text),
                            "use letters, digits and underscores, and not `platform`");
        }
        FactRecipe fact{name->text};
        for (const YamlPtr& source : read_items(*sources, "a fact")) {
            fact.sources.push_back(read_fact_source(*source, rules));
        }
        const auto known = std::ranges::find(rules.facts, fact.name, &FactRecipe::name);
        (known != rules.facts.end() ? *known : rules.facts.emplace_back()) = std::move(fact);
    }
}

RuleCase read_case(const YamlNode& node, const YamlNode& owner, const RuleSet& rules) {
    if (node.find("require") == nullptr) {
        throw bad_rules(owner, "there is nothing here to enforce",
                        "a rule needs `require`, `cases` or `last_supported`; a case, `require`");
    }
    return {read_conditions(node, "when", rules), read_texts(node, "uses"),
            read_conditions(node, "require", rules)};
}

VersionLimit read_limit(const YamlNode& cuda, const YamlNode& node) {
    if (!node.is_mapping()) return {read_version(cuda), read_version(node)};
    check_fields(node, "a limit", {"dropped_in", "use"});
    VersionLimit limit{read_version(cuda),
                       read_version(needed_field(node, "use", cuda, "this limit")),
                       read_version(needed_field(node, "dropped_in", cuda, "this limit"))};
    if (limit.version < *limit.dropped_in) return limit;
    throw bad_rules(cuda, "`use` must be a version before `dropped_in`");
}

void read_limits(CompatibilityRule& rule, const YamlNode& name, const YamlNode& node) {
    check_fields(node, "a last-supported rule",
                 {"reason", "source", "package", "provider", "last_supported"});
    needed_field(node, "package", name, "a last-supported rule");
    rule.packages = read_texts(node, "package");
    const YamlNode* provider = node.find("provider");
    rule.provider = provider != nullptr ? read_text(*provider, "`provider`") : kCondaProvider;
    for (const auto& [cuda, limit] : read_pairs(node["last_supported"], "`last_supported`")) {
        rule.limits.push_back(read_limit(*cuda, *limit));
    }
}

void read_cases(CompatibilityRule& rule, const YamlNode& node, const RuleSet& rules) {
    check_fields(node, "a rule with cases", {"reason", "source", "when", "cases"});
    rule.guard = read_conditions(node, "when", rules);
    for (const YamlPtr& item : read_items(node["cases"], "`cases`")) {
        check_fields(*item, "a case", {"when", "uses", "require"});
        rule.cases.push_back(read_case(*item, *item, rules));
    }
}

CompatibilityRule read_rule(const YamlNode& name, const YamlNode& node, const RuleSet& rules) {
    if (!node.is_mapping()) {
        throw bad_rules(name, fmt::format("the rule `{}` must be a mapping or `off`", name.text));
    }
    check_fields(node, "a rule",
                 {"reason", "source", "when", "uses", "require", "cases", "package", "provider",
                  "last_supported"});
    CompatibilityRule rule{.name = name.text};
    if (node.find("last_supported") != nullptr) {
        read_limits(rule, name, node);
    } else if (node.find("cases") != nullptr) {
        read_cases(rule, node, rules);
    } else {
        rule.cases.push_back(read_case(node, name, rules));
        check_fields(node, "this rule", {"reason", "source", "when", "uses", "require"});
    }
    rule.reason = trim(read_text(needed_field(node, "reason", name, "a rule"), "`reason`"));
    const YamlNode* source = node.find("source");
    rule.source =
        source != nullptr ? std::string(trim(read_text(*source, "`source`"))) : name.span.str();
    return rule;
}

void apply_rules(RuleSet& rules, const YamlNode& node) {
    for (const auto& pair : read_pairs(node, "`rules`")) {
        const YamlNode& name = *pair.key;
        if (!std::ranges::all_of(name.text, [](char c) { return is_word(c) || c == '-'; })) {
            throw bad_rules(name, fmt::format("a rule cannot be named `{}`", name.text),
                            "use letters, digits, hyphens and underscores");
        }
        std::erase_if(rules.enabled,
                      [&](const CompatibilityRule& rule) { return rule.name == name.text; });
        if (read_boolean(*pair.value) != false) {
            rules.enabled.push_back(read_rule(name, *pair.value, rules));
            add_once(rules.known_rules, name.text);
        } else if (!contains(rules.known_rules, name.text)) {
            throw bad_rules(name, fmt::format("there is no rule `{}` to switch off", name.text),
                            "the rules are " + join_and(rules.known_rules));
        }
    }
}

YamlPtr parse_rules_yaml(const SourceFile& file) {
    try {
        return parse_own_yaml(file);
    } catch (const Error& error) {
        if (error.exit() == Exit::BadCall) throw;
        throw bad_rules({.span = error.finding().where}, error.what(), kQuoteAdvice);
    }
}

void check_format(const YamlNode& root, const SourceFile& file) {
    const YamlNode* format = root.find("version");
    if (format == nullptr) {
        throw bad_rules({.span = {&file, 1}}, "this rules file does not state its format",
                        fmt::format("start it with `version: {}`", kRulesFormat));
    }
    if (format->text == kRulesFormat) return;
    throw bad_rules(*format, fmt::format("`{}` is not a known rules format", format->text),
                    fmt::format("this varsolve reads `version: {}`", kRulesFormat));
}

}  // namespace

void RuleSet::apply(const FilePtr& file) {
    files.push_back(file);
    const YamlPtr root = parse_rules_yaml(*file);
    check_format(*root, *file);
    check_fields(*root, "a rules file", {"version", "builtin", "facts", "rules"});
    if (const YamlNode* builtin = root->find("builtin")) {
        const auto kept = read_boolean(*builtin);
        if (!kept) throw bad_rules(*builtin, "`builtin` must be `on` or `off`");
        if (!*kept)
            std::erase_if(enabled, [](const CompatibilityRule& rule) { return rule.builtin; });
    }
    if (const YamlNode* node = root->find("facts")) apply_facts(*this, *node);
    if (const YamlNode* node = root->find("rules")) apply_rules(*this, *node);
    list_keys();
}

}  // namespace varsolve
