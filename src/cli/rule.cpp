#include "cli/output.hpp"
#include "cli/workspace.hpp"
#include "report/rule_pages.hpp"

namespace varsolve {
namespace {

RulePage page_called(const std::string& name, const RulePages& pages) {
    Strings near;
    for (const RulePage& page : pages) {
        if (page.name == name) return page;
        if (is_near(page.name, name) || has_text(page.name, name)) near.push_back(page.name);
    }
    throw bad_call(fmt::format("there is no rule {}", name),
                   near.empty() ? "`varsolve rule` lists the rules" : "near it: " + join_few(near));
}

Exit run_rule(const Call& call) {
    RulePages pages = rule_pages(rules_for(call));
    const bool is_one = !call.operands.empty();
    if (is_one) pages = {page_called(call.operands[0], pages)};
    if (format_of(call) == "markdown") {
        write_result(is_one ? rule_page_markdown(pages[0]) : rules_markdown(pages));
        return Exit::Fine;
    }
    print(call, {.text =
                     [&](const Style& style) {
                         return is_one ? rule_page_text(pages[0], style)
                                       : rule_list_text(pages, style);
                     },
                 .json = [&](Json& json) { json["rules"] = rules_json(pages, is_one); }});
    return Exit::Fine;
}

const Registration kRuleCommand({
    .name = "rule",
    .rank = 55,
    .summary = "List the rules with their severities, or explain one.",
    .operands = "[NAME]",
    .flags = format_flag({"markdown"}) + Flags{rules_flag()},
    .examples = {"varsolve rule", "varsolve rule migrator-overrides-config",
                 "varsolve rule --rules our-rules.yaml --format json"},
    .run = run_rule,
});

}  // namespace

}  // namespace varsolve
