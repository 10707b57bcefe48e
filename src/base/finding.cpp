#include "base/finding.hpp"

#include "base/text.hpp"

namespace varsolve {

std::string_view to_string(Severity severity) {
    if (severity == Severity::Error) return "error";
    return severity == Severity::Warning ? "warning" : "note";
}

std::optional<Severity> parse_severity(std::string_view text) {
    for (const Severity severity : {Severity::Note, Severity::Warning, Severity::Error}) {
        if (text == to_string(severity)) return severity;
    }
    return std::nullopt;
}

Label::Label(Span origin, std::string marked, std::string remark)
    : file(origin.file != nullptr ? origin.file->shared_from_this() : nullptr),
      line(origin.line),
      mark(std::move(marked)),
      label(std::move(remark)) {}

void merge_finding(std::vector<Finding>& findings, Finding finding) {
    for (Finding& known : findings) {
        if (known.rule == finding.rule && known.where.origin() == finding.where.origin() &&
            known.message == finding.message && known.feedstock == finding.feedstock) {
            for (const auto& platform : finding.platforms) add_once(known.platforms, platform);
            return;
        }
    }
    findings.push_back(std::move(finding));
}

}  // namespace varsolve
