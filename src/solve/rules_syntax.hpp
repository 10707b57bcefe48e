#pragma once

#include "base/error.hpp"
#include "solve/rule_book.hpp"
#include "syntax/yaml/node.hpp"

/// The small parts of a rules file. Each throws Error, with the line, for what it does not accept.
namespace varsolve::rules_syntax {

Error bad_rules(const YamlNode& node, std::string message, std::string advice = {});

/// The pairs of a mapping whose keys are distinct texts. `what` names it in a message.
const std::vector<YamlNode::Pair>& pairs(const YamlNode& node, std::string_view what);
/// The same for a mapping that may hold only `fields`.
void check_fields(const YamlNode& node, std::string_view what, const Strings& fields);
/// The items of a list that is not empty.
const std::vector<YamlPtr>& items(const YamlNode& node, std::string_view what);

const std::string& text(const YamlNode& node, std::string_view what);
/// A field that holds one text or a list of them; empty if it is absent.
Strings text_list(const YamlNode& mapping, std::string_view field);
Version version(const YamlNode& node);
/// None if the node is not one of YAML's words for true or false.
std::optional<bool> boolean(const YamlNode& node);
/// A field that holds conditions; empty if it is absent. `$NAME` must be one of the book's facts.
Conditions conditions(const YamlNode& mapping, std::string_view field, const RuleBook& book);

}  // namespace varsolve::rules_syntax
