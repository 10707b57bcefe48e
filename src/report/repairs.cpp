#include "report/document.hpp"

#include "report/findings.hpp"
#include "report/json.hpp"
#include "report/markdown.hpp"

namespace varsolve {

void show_repairs(Document& document, std::vector<Finding> repaired) {
    Strings lines;
    for (const Finding& finding : repaired) {
        lines.push_back(fmt::format("fixed {}: {} (verified: {})", finding.rule,
                                    finding.fix->description, finding.fix->proof));
    }
    document.has_changed_files = !lines.empty();
    document.text = [lines, tally = document.text](const Style& style) {
        std::string text;
        for (const std::string& line : lines) text += printable(line) + "\n";
        if (!lines.empty()) text += "Rerender the feedstock to update its job files.\n";
        return text + (tally ? tally(style) : "");
    };
    document.markdown = [lines] {
        std::string text;
        for (const std::string& line : lines) text += "- " + markdown_text(line) + "\n";
        return text;
    };
    document.json = [repaired = std::move(repaired)](Json& json) {
        json["fixed"] = Json::array();
        for (const Finding& finding : repaired) json["fixed"].push_back(finding_json(finding));
    };
}

}  // namespace varsolve
