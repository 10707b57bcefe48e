#include "report/sarif.hpp"

#include "report/findings.hpp"
#include "report/json.hpp"
#include "report/markdown.hpp"
#include "report/rule_pages.hpp"

namespace varsolve {
namespace {

std::string uri_of(std::string_view path) {
    std::string uri = path.starts_with('/') ? "file://" : "";
    for (const char c : path) {
        const bool plain = is_word(c) || c == '/' || c == '.' || c == '-' || c == '~';
        uri += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return uri;
}

/// SARIF reads square brackets as a link, and braces as a placeholder.
Json sarif_message(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        if (c == '[' || c == ']' || c == '\\') escaped += '\\';
        if (c == '{' || c == '}') escaped += c;
        escaped += c;
    }
    return {{"text", escaped}};
}

Json sarif_location(const Label& span, const Finding& finding) {
    Json location;
    location["physicalLocation"]["artifactLocation"]["uri"] = uri_of(path_of(span, finding));
    if (span.line > 0) location["physicalLocation"]["region"]["startLine"] = span.line;
    if (!span.remark.empty()) location["message"] = sarif_message(span.remark);
    return location;
}

Json sarif_result(const Finding& finding) {
    Json result{{"ruleId", finding.rule},
                {"level", to_string(finding.severity)},
                {"message", sarif_message(join(sentences_of(finding), "\n"))},
                {"locations", Json::array()}};
    const auto spans = spans_of(finding);
    const Label* anchor = anchor_of(finding);
    if (anchor == nullptr && !spans.empty()) anchor = spans.front();
    for (std::size_t i = 0; i < spans.size(); ++i) {
        Json location = sarif_location(*spans[i], finding);
        location["id"] = i;
        result[spans[i] == anchor ? "locations" : "relatedLocations"].push_back(location);
    }
    // GitHub's code scanning refuses a whole log for one result with no location.
    if (spans.empty()) {
        result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] =
            uri_of(finding.feedstock.empty() ? "." : finding.feedstock);
    }
    return result;
}

Json sarif_rule(const std::string& name, const RulePages& pages) {
    // GitHub's limit on either description.
    constexpr std::size_t kDescriptionBytes = 1'024;
    Json rule{{"id", name}};
    const auto page = std::ranges::find(pages, name, &RulePage::name);
    if (page == pages.end()) return rule;
    const std::string whole = page->summary + "\n\n" + page->page;
    const std::string in_one_line = replace_all(replace_all(whole, "\n\n", " "), "\n", " ");
    rule["shortDescription"]["text"] = shortened(page->summary, kDescriptionBytes);
    rule["fullDescription"]["text"] = shortened(in_one_line, kDescriptionBytes);
    rule["help"] = {{"text", whole},
                    {"markdown", markdown_text(page->summary) + "\n\n" + page->page}};
    rule["defaultConfiguration"]["level"] = to_string(page->severity);
    return rule;
}

}  // namespace

std::string sarif_text(const std::vector<Finding>& findings, RulePages pages) {
    append(pages, rule_pages(RuleSet()));
    Strings rules;
    Json run;
    run["tool"]["driver"] = {
        {"name", "varsolve"}, {"version", VARSOLVE_VERSION}, {"rules", Json::array()}};
    run["results"] = Json::array();
    for (const Finding& finding : findings) {
        add_once(rules, finding.rule);
        run["results"].push_back(sarif_result(finding));
    }
    for (const std::string& rule : rules) {
        run["tool"]["driver"]["rules"].push_back(sarif_rule(rule, pages));
    }
    return json_text({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                      {"version", "2.1.0"},
                      {"runs", Json::array({run})}});
}

}  // namespace varsolve
