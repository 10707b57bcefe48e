#include "report/rule_pages.hpp"

#include "base/disk.hpp"
#include "lint/registry.hpp"
#include "report/markdown.hpp"
#include "report/style.hpp"
#include "syntax/yaml/parse.hpp"

namespace varsolve {

RulePages rule_pages(const RuleSet& compatibility) {
    RulePages pages;
    for (const Rule& rule : registered_rules(compatibility)) {
        RulePage& page =
            pages.emplace_back(RulePage{std::string(rule.name), rule.severity,
                                        std::string(rule.summary), std::string(trim(rule.page))});
        if (rule.source.empty()) continue;
        page.summary = fmt::format(
            "{}: {}.",
            rule.severity == Severity::Error ? "A job cannot be built" : "A pin is too new",
            rule.summary);
        page.page += fmt::format("\n\nThis is a compatibility rule. Its source: {}.",
                                 markdown_text(rule.source));
    }
    std::ranges::sort(pages, {}, &RulePage::name);
    const FilePtr file = embedded_file("other_findings.yaml");
    const YamlPtr others = parse_own_yaml(*file);
    for (const auto& [name, fields] : others->pairs) {
        pages.push_back({name->text, parse_severity((*fields)["severity"].text).value(),
                         (*fields)["summary"].text, std::string(trim((*fields)["page"].text)),
                         false});
    }
    return pages;
}

std::string rule_list_text(const RulePages& pages, const Style& style) {
    Table lint;
    Table others;
    for (const RulePage& page : pages)
        (page.is_lint ? lint : others)
            .add({page.name, std::string(to_string(page.severity)), page.summary});
    return fmt::format("{}\n{}\n{}\n{}\n`varsolve rule NAME` explains one.\n",
                       style.paint(Style::Ink::Bold, "Rules of lint"), lint.str(style),
                       style.paint(Style::Ink::Bold, "Other findings"), others.str(style));
}

std::string rule_page_text(const RulePage& page, const Style& style) {
    std::string text = fmt::format("{} ({})\n\n{}\n\n", style.paint(Style::Ink::Bold, page.name),
                                   to_string(page.severity), printable(page.summary));
    for (const std::string_view line : split_lines(page.page)) text += printable(line) + "\n";
    return text;
}

Json rules_json(const RulePages& pages, bool with_pages) {
    Json list = Json::array();
    for (const RulePage& page : pages) {
        list.push_back({{"name", page.name},
                        {"severity", to_string(page.severity)},
                        {"summary", page.summary}});
        if (with_pages) list.back()["page"] = page.page;
    }
    return list;
}

std::string rule_page_markdown(const RulePage& page) {
    return fmt::format("## {}\n\n**{}.** {}\n\n{}\n", page.name, to_string(page.severity),
                       markdown_text(page.summary), page.page);
}

std::string rules_markdown(const RulePages& pages) {
    std::string text = embedded_file("rules_preface.md")->text();
    for (const bool is_lint : {true, false}) {
        text += fmt::format("\n| {} | severity | summary |\n|---|---|---|\n",
                            is_lint ? "rule of lint" : "other finding");
        for (const RulePage& page : pages) {
            if (page.is_lint != is_lint) continue;
            text +=
                fmt::format("| [{0}](#{0}) | {1} | {2} |\n", page.name, to_string(page.severity),
                            replace_all(markdown_text(page.summary), "|", "\\|"));
        }
    }
    for (const RulePage& page : pages) text += "\n" + rule_page_markdown(page);
    return text;
}

}  // namespace varsolve
