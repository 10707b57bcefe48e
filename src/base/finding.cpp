#include "base/finding.hpp"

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

Label::Label(Span span, std::string said)
    : Span(span),
      remark(std::move(said)),
      owned_file(file != nullptr ? file->shared_from_this() : nullptr) {}

std::string Finding::identity() const {
    if (!subject.empty() || where.file == nullptr) return rule + "\n" + subject;
    const std::string_view text = where.text();
    return rule + "\n" + where.file_name().append(": ").append(text.substr(0, text.find('\n')));
}

bool Finding::reads_like(const Finding& other) const {
    return where.whole_line() == other.where.whole_line() && rule == other.rule &&
           message == other.message && feedstock == other.feedstock;
}

bool Finding::shows(Span line) const {
    return where.whole_line() == line.whole_line() ||
           std::ranges::count(culprits, line.whole_line(), &Span::whole_line) > 0;
}

void Finding::add_culprit(Label culprit) {
    if (std::ranges::count(culprits, culprit.whole_line(), &Span::whole_line) == 0)
        culprits.push_back(std::move(culprit));
}

void merge_finding(std::vector<Finding>& findings, Finding finding) {
    for (Finding& known : findings) {
        if (known.reads_like(finding)) {
            for (const auto& platform : finding.platforms) add_once(known.platforms, platform);
            return;
        }
    }
    findings.push_back(std::move(finding));
}

}  // namespace varsolve
