#include "solve/rules_syntax.hpp"

#include <set>

namespace varsolve::rules_syntax {
namespace {

ValueTest::Bound read_bound(std::string_view term, const YamlNode& node, const RuleBook& book) {
    ValueTest::Bound bound{take_comparison(term).value_or(Comparison::Equal)};
    if (term.starts_with('$')) {
        bound.fact = term.substr(1);
        if (book.find_fact(bound.fact) != nullptr) return bound;
        Strings names;
        for (const FactRecipe& fact : book.facts) names.push_back(fact.name);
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

ValueTest read_test(const YamlNode& node, const RuleBook& book) {
    if (node.is_null() && !node.text.empty()) return {ValueTest::Kind::Absent, "unset"};
    const std::string& written = text(node, "a condition");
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
        test.bounds.push_back(read_bound(term, node, book));
    }
    const auto equalities =
        std::ranges::count(test.bounds, Comparison::Equal, &ValueTest::Bound::comparison);
    if (equalities > 1) {
        throw bad_rules(node, fmt::format("no version is all of `{}`", written),
                        "a comma means \"and\"; give alternatives as a list");
    }
    return test;
}

}  // namespace

Error bad_rules(const YamlNode& node, std::string message, std::string advice) {
    Error error = bad_call(std::move(message), std::move(advice), Label(node.span, node.text));
    error.finding().rule = "bad-rules-file";
    return error;
}

const std::vector<YamlNode::Pair>& pairs(const YamlNode& node, std::string_view what) {
    if (!node.is_mapping()) {
        throw bad_rules(node, fmt::format("{} must be a mapping, with `name: value` lines", what));
    }
    std::set<std::string_view> seen;
    for (const auto& [key, value] : node.pairs) {
        if (!seen.insert(text(*key, "a name")).second) {
            throw bad_rules(*key, fmt::format("`{}` stands twice in {}", key->text, what),
                            "keep one of them");
        }
    }
    return node.pairs;
}

void check_fields(const YamlNode& node, std::string_view what, const Strings& fields) {
    for (const auto& [key, value] : pairs(node, what)) {
        if (!contains(fields, key->text)) {
            throw bad_rules(*key, fmt::format("`{}` is not a field of {}", key->text, what),
                            "its fields are " + join_and(fields));
        }
        if (value->is_null()) throw bad_rules(*key, fmt::format("`{}` has no value", key->text));
    }
}

const std::vector<YamlPtr>& items(const YamlNode& node, std::string_view what) {
    if (node.is_sequence() && !node.items.empty()) return node.items;
    throw bad_rules(node, fmt::format("{} must be a list with at least one item", what));
}

const std::string& text(const YamlNode& node, std::string_view what) {
    if (node.is_scalar() && !trim(node.text).empty()) return node.text;
    throw bad_rules(node, fmt::format("{} must be a text that is not empty", what),
                    "put quotes around a value that starts with >, ! or *");
}

Strings text_list(const YamlNode& mapping, std::string_view field) {
    const YamlNode* node = mapping.find(field);
    if (node == nullptr) return {};
    const std::string what = fmt::format("`{}`", field);
    if (!node->is_sequence()) return {text(*node, what)};
    Strings found;
    for (const YamlPtr& item : items(*node, what)) found.push_back(text(*item, what));
    return found;
}

Version version(const YamlNode& node) {
    const auto parsed = numeric_version(text(node, "a version"));
    if (parsed) return *parsed;
    throw bad_rules(node, fmt::format("`{}` is not a version: {}", node.text, parsed.reason()),
                    "write one like 11.8, with no operator or wildcard");
}

std::optional<bool> boolean(const YamlNode& node) {
    const std::string word = to_lower(node.text);
    if (is_one_of(word, {"on", "true", "yes"})) return true;
    if (is_one_of(word, {"off", "false", "no"})) return false;
    return std::nullopt;
}

Conditions conditions(const YamlNode& mapping, std::string_view field, const RuleBook& book) {
    const YamlNode* node = mapping.find(field);
    if (node == nullptr) return {};
    Conditions found;
    for (const auto& [key, value] : pairs(*node, fmt::format("`{}`", field))) {
        Condition& condition = found.emplace_back(Condition{key->text, {}, key->span});
        if (value->is_null() && value->text.empty()) {
            throw bad_rules(*key, fmt::format("`{}` has no value", key->text),
                            "put quotes around a value that starts with >, ! or *");
        }
        if (!value->is_sequence()) {
            condition.any_of.push_back(read_test(*value, book));
            continue;
        }
        for (const YamlPtr& item : items(*value, "a choice of values")) {
            condition.any_of.push_back(read_test(*item, book));
        }
    }
    if (found.empty()) throw bad_rules(*node, fmt::format("`{}` holds no condition", field));
    return found;
}

}  // namespace varsolve::rules_syntax
