#pragma once

#include "report/json.hpp"
#include "solve/rule_set.hpp"

namespace varsolve {

/// The registered rules in order of name, then the other findings of data/other_findings.yaml.
RulePages rule_pages(const RuleSet& compatibility);

std::string rule_list_text(const RulePages& pages, const Style& style);
std::string rule_page_text(const RulePage& page, const Style& style);
Json rules_json(const RulePages& pages, bool with_pages);
std::string rule_page_markdown(const RulePage& page);
/// The whole of docs/lint-rules.md.
std::string rules_markdown(const RulePages& pages);

}  // namespace varsolve
