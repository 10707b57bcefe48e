#include "solve/rules_file.hpp"

#include "solve/rule_set.hpp"
#include "solve/rules_syntax.hpp"
#include "syntax/yaml/own_yaml.hpp"

namespace varsolve {
namespace {

namespace syntax = rules_syntax;
using syntax::bad_rules;

constexpr std::string_view kRulesFormat = "1";

/// `owner` is the node whose line a message shows.
const YamlNode& needed_field(const YamlNode& node, std::string_view field, const YamlNode& owner,
                             std::string_view what) {
    if (const YamlNode* found = node.find(field)) return *found;
    throw bad_rules(owner, fmt::format("{} needs `{}`", what, field));
}

/// Facts cannot read facts, so no definition can loop.
void refuse_facts(const Conditions& conditions, const RuleBook& book) {
    for (const Condition& condition : conditions) {
        bool reads_fact = book.find_fact(condition.subject) != nullptr;
        for (const ValueTest& test : condition.any_of) reads_fact |= has_text(test.text, "$");
        if (!reads_fact) continue;
        throw bad_rules({.span = condition.span},
                        "the `when` of a fact can read variant keys and the platform, not facts");
    }
}

FactSource read_fact_source(const YamlNode& node, const RuleBook& book) {
    syntax::check_fields(node, "a fact's source", {"key", "package", "when", "values", "after"});
    FactSource source{.packages = syntax::text_list(node, "package"),
                      .when = syntax::conditions(node, "when", book),
                      .after = syntax::text_list(node, "after")};
    refuse_facts(source.when, book);
    if (node.find("key") != nullptr || source.packages.empty()) {
        source.key = syntax::text(needed_field(node, "key", node, "a fact's source"), "`key`");
    }
    if (const YamlNode* values = node.find("values")) {
        for (const auto& [pattern, value] : syntax::pairs(*values, "`values`")) {
            source.values.emplace_back(pattern->text, syntax::version(*value));
        }
    }
    if (!source.packages.empty() + !source.values.empty() + !source.after.empty() > 1) {
        throw bad_rules(node, "a fact's source takes only one of `package`, `values` and `after`");
    }
    return source;
}

void apply_facts(RuleBook& book, const YamlNode& node) {
    for (const auto& [name, sources] : syntax::pairs(node, "`facts`")) {
        if (name->text == kPlatformSubject || !std::ranges::all_of(name->text, is_word)) {
            throw bad_rules(*name, fmt::format("a fact cannot be named `{}`", name->text),
                            "use letters, digits and underscores, and not `platform`");
        }
        FactRecipe fact{name->text};
        for (const YamlPtr& source : syntax::items(*sources, "a fact")) {
            fact.sources.push_back(read_fact_source(*source, book));
        }
        const auto known = std::ranges::find(book.facts, fact.name, &FactRecipe::name);
        (known != book.facts.end() ? *known : book.facts.emplace_back()) = std::move(fact);
    }
}

RuleCase read_case(const YamlNode& node, const YamlNode& owner, const RuleBook& book) {
    if (node.find("require") == nullptr) {
        throw bad_rules(owner, "there is nothing here to enforce",
                        "a rule needs `require`, `cases` or `last_supported`; a case, `require`");
    }
    return {syntax::conditions(node, "when", book), syntax::text_list(node, "uses"),
            syntax::conditions(node, "require", book)};
}

VersionLimit read_limit(const YamlNode& cuda, const YamlNode& node) {
    if (!node.is_mapping()) return {syntax::version(cuda), syntax::version(node)};
    syntax::check_fields(node, "a limit", {"dropped_in", "use"});
    VersionLimit limit{syntax::version(cuda),
                       syntax::version(needed_field(node, "use", cuda, "this limit")),
                       syntax::version(needed_field(node, "dropped_in", cuda, "this limit"))};
    if (limit.version < *limit.dropped_in) return limit;
    throw bad_rules(cuda, "`use` must be a version before `dropped_in`");
}

void read_limits(CompatibilityRule& rule, const YamlNode& name, const YamlNode& node) {
    syntax::check_fields(node, "a last-supported rule",
                         {"reason", "source", "package", "provider", "last_supported"});
    needed_field(node, "package", name, "a last-supported rule");
    rule.packages = syntax::text_list(node, "package");
    const YamlNode* provider = node.find("provider");
    rule.provider = provider != nullptr ? syntax::text(*provider, "`provider`") : kCondaProvider;
    for (const auto& [cuda, limit] : syntax::pairs(node["last_supported"], "`last_supported`")) {
        rule.limits.push_back(read_limit(*cuda, *limit));
    }
}

void read_cases(CompatibilityRule& rule, const YamlNode& node, const RuleBook& book) {
    syntax::check_fields(node, "a rule with cases", {"reason", "source", "when", "cases"});
    rule.guard = syntax::conditions(node, "when", book);
    for (const YamlPtr& item : syntax::items(node["cases"], "`cases`")) {
        syntax::check_fields(*item, "a case", {"when", "uses", "require"});
        rule.cases.push_back(read_case(*item, *item, book));
    }
}

CompatibilityRule read_rule(const YamlNode& name, const YamlNode& node, const RuleBook& book) {
    if (!node.is_mapping()) {
        throw bad_rules(name, fmt::format("the rule `{}` must be a mapping or `off`", name.text));
    }
    syntax::check_fields(node, "a rule",
                         {"reason", "source", "when", "uses", "require", "cases", "package",
                          "provider", "last_supported"});
    CompatibilityRule rule{.name = name.text};
    if (node.find("last_supported") != nullptr) {
        read_limits(rule, name, node);
    } else if (node.find("cases") != nullptr) {
        read_cases(rule, node, book);
    } else {
        rule.cases.push_back(read_case(node, name, book));
        syntax::check_fields(node, "this rule", {"reason", "source", "when", "uses", "require"});
    }
    rule.reason = trim(syntax::text(needed_field(node, "reason", name, "a rule"), "`reason`"));
    const YamlNode* source = node.find("source");
    rule.source =
        source != nullptr ? std::string(trim(syntax::text(*source, "`source`"))) : name.span.str();
    return rule;
}

void apply_rules(RuleBook& book, const YamlNode& node) {
    for (const auto& pair : syntax::pairs(node, "`rules`")) {
        const YamlNode& name = *pair.key;
        if (!std::ranges::all_of(name.text, [](char c) { return is_word(c) || c == '-'; })) {
            throw bad_rules(name, fmt::format("a rule cannot be named `{}`", name.text),
                            "use letters, digits, hyphens and underscores");
        }
        std::erase_if(book.rules,
                      [&](const CompatibilityRule& rule) { return rule.name == name.text; });
        if (syntax::boolean(*pair.value) != false) {
            book.rules.push_back(read_rule(name, *pair.value, book));
            add_once(book.known_rules, name.text);
        } else if (!contains(book.known_rules, name.text)) {
            throw bad_rules(name, fmt::format("there is no rule `{}` to switch off", name.text),
                            "the rules are " + join_and(book.known_rules));
        }
    }
}

YamlPtr parse_rules_yaml(const SourceFile& file) {
    try {
        return parse_own_yaml(file);
    } catch (const Error& error) {
        if (error.exit() == Exit::BadCall) throw;
        throw bad_rules({.span = error.finding().where}, error.what(),
                        "put quotes around a value that starts with >, ! or *");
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

void apply_rules_file(RuleBook& book, const FilePtr& file) {
    book.files.push_back(file);
    const YamlPtr root = parse_rules_yaml(*file);
    check_format(*root, *file);
    syntax::check_fields(*root, "a rules file", {"version", "builtin", "facts", "rules"});
    if (const YamlNode* builtin = root->find("builtin")) {
        const auto kept = syntax::boolean(*builtin);
        if (!kept) throw bad_rules(*builtin, "`builtin` must be `on` or `off`");
        if (!*kept) book.drop_builtin_rules();
    }
    if (const YamlNode* facts = root->find("facts")) apply_facts(book, *facts);
    if (const YamlNode* rules = root->find("rules")) apply_rules(book, *rules);
}

}  // namespace varsolve
