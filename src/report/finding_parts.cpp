#include "report/findings.hpp"

#include <filesystem>

namespace varsolve {

std::string path_of(const Label& span, const Finding& finding) {
    if (span.file->owner() != Owner::Feedstock) return span.file->path();
    const std::filesystem::path root = finding.feedstock;
    return (root / span.file->path()).lexically_normal().string();
}

std::string place_of(const Label& span, const Finding& finding) {
    const std::string path = path_of(span, finding);
    return span.line > 0 ? fmt::format("{}:{}", path, span.line) : path;
}

std::vector<const Label*> spans_of(const Finding& finding) {
    std::vector<const Label*> spans;
    const auto add = [&](const Label& span) {
        const auto says_the_same = [&](const Label* shown) {
            return shown->whole_line() == span.whole_line() &&
                   (span.remark.empty() || span.remark == shown->remark);
        };
        if (span.file && std::ranges::none_of(spans, says_the_same)) spans.push_back(&span);
    };
    add(finding.where);
    for (const Label& culprit : finding.culprits) add(culprit);
    return spans;
}

const Label* anchor_of(const Finding& finding) {
    const auto spans = spans_of(finding);
    const auto found = std::ranges::find(spans, Owner::Feedstock,
                                         [](const Label* span) { return span->file->owner(); });
    if (found != spans.end()) return *found;
    // A finding about the pinning alone is for a pull request to the pinning.
    const bool is_of_pinning =
        finding.feedstock.empty() && !spans.empty() && spans[0]->file->owner() == Owner::Pinning;
    return is_of_pinning ? spans[0] : nullptr;
}

std::string headline_of(const Finding& finding) {
    if (finding.platforms.empty()) return finding.message;
    return fmt::format("{} ({})", finding.message, join(finding.platforms, ", "));
}

std::string fix_sentence(const Fix& fix) {
    std::string kind = fix.safety == "unsafe" ? "unsafe fix" : "fix";
    if (fix.target == Owner::Pinning) kind += " in the pinning";
    if (!fix.proof.empty()) kind += fmt::format(" (verified: {})", fix.proof);
    return fmt::format("{}: {}", kind, fix.description);
}

Strings sentences_of(const Finding& finding) {
    Strings sentences{headline_of(finding)};
    for (const Label* span : spans_of(finding)) {
        sentences.push_back(place_of(*span, finding) + (span->remark.empty() ? "" : ": ") +
                            span->remark);
    }
    append(sentences, finding.notes);
    if (finding.fix) sentences.push_back(fix_sentence(*finding.fix));
    for (const Suggestion& each : finding.suggestions)
        sentences.push_back("suggestion: " + each.description);
    return sentences;
}

std::string count_findings(const std::vector<Finding>& findings) {
    Strings counts;
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
        const std::size_t count = std::ranges::count(findings, severity, &Finding::severity);
        if (count > 0) counts.push_back(counted(count, to_string(severity)));
    }
    return counts.empty() ? "no findings" : join_and(counts);
}

}  // namespace varsolve
