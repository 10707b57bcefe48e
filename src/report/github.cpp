

#include "report/findings.hpp"
#include "report/style.hpp"

namespace varsolve {
namespace {

std::string annotation_data(std::string_view text) {
    return printable(replace_all(replace_all(text, "%", "%25"), "\n", "%0A"));
}

std::string annotation_property(std::string_view text) {
    return replace_all(replace_all(annotation_data(text), ":", "%3A"), ",", "%2C");
}

std::string annotation(const Finding& finding) {
    std::string properties;
    if (const Label* anchor = anchor_of(finding)) {
        properties += fmt::format("file={},", annotation_property(path_of(*anchor, finding)));
        if (anchor->line > 0) properties += fmt::format("line={},", anchor->line);
    }
    return fmt::format("::{} {}title={}::{}\n",
                       finding.severity == Severity::Note ? "notice" : to_string(finding.severity),
                       properties, annotation_property(finding.rule),
                       annotation_data(join(sentences_of(finding), "\n")));
}

}  // namespace

std::string annotations_text(const std::vector<Finding>& findings) {
    std::string result;
    for (const Finding& finding : findings) result += annotation(finding);
    return result;
}

}  // namespace varsolve
