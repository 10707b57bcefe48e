#include "report/github.hpp"

#include "report/findings.hpp"
#include "report/style.hpp"

namespace varsolve {
namespace {

constexpr std::size_t kAnnotationsOfSeverity = 10;
/// The runner cuts a message at 4,096 characters.
constexpr std::size_t kAnnotationBytes = 4'000;

std::string_view command_for(Severity severity) {
    return severity == Severity::Note ? "notice" : to_string(severity);
}

std::string annotation_data(std::string_view text) {
    return printable(replace_all(replace_all(text, "%", "%25"), "\n", "%0A"));
}

std::string annotation_property(std::string_view text) {
    return replace_all(replace_all(annotation_data(text), ":", "%3A"), ",", "%2C");
}

std::string annotation_command(const Finding& finding) {
    std::string properties;
    if (const Label* anchor = anchor_of(finding)) {
        properties += fmt::format("file={},", annotation_property(path_of(*anchor, finding)));
        if (anchor->line > 0) properties += fmt::format("line={},", anchor->line);
    }
    return fmt::format(
        "::{} {}title={}::{}\n", command_for(finding.severity), properties,
        annotation_property(finding.rule),
        annotation_data(shortened(join(sentences_of(finding), "\n"), kAnnotationBytes)));
}

}  // namespace

Annotation::Annotation(const Finding& finding)
    : severity(finding.severity),
      command(annotation_command(finding)),
      plain(printable(fmt::format("{}[{}]: {}", to_string(severity), finding.rule,
                                  join(sentences_of(finding), "; "))) +
            "\n") {}

std::string Annotations::add(const Annotation& annotation) {
    const std::size_t count = ++counts_[annotation.severity];
    if (count < kAnnotationsOfSeverity) return annotation.command;
    if (count == kAnnotationsOfSeverity) {
        held_.emplace(annotation.severity, annotation);
        return "";
    }
    const auto tenth = held_.extract(annotation.severity);
    return (tenth ? tenth.mapped().plain : "") + annotation.plain;
}

std::string Annotations::finish() const {
    std::string text;
    for (const auto& [severity, count] : counts_) {
        if (count == kAnnotationsOfSeverity) text += held_.at(severity).command;
        if (count <= kAnnotationsOfSeverity) continue;
        text += fmt::format(
            "::{} title=varsolve::{} more {}s are in the step's log, since GitHub shows only {} "
            "annotations\n",
            command_for(severity), count - kAnnotationsOfSeverity + 1, to_string(severity),
            kAnnotationsOfSeverity);
    }
    return text;
}

std::string annotations_text(const std::vector<Finding>& findings) {
    Annotations annotations;
    std::string text;
    for (const Finding& finding : findings) text += annotations.add(Annotation(finding));
    return text + annotations.finish();
}

}  // namespace varsolve
