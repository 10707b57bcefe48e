#include "lint/severity_settings.hpp"

namespace varsolve {

SeveritySettings::SeveritySettings(const Settings& settings, const Inputs& inputs)
    : settings_(settings) {
    for (const FilePtr& file :
         {inputs.recipe, inputs.local_config, inputs.variants_yaml, inputs.forge_config}) {
        if (file) read_comments(*file);
    }
    for (const FilePtr& file : inputs.migrators) read_comments(*file);
    for (const FilePtr& file : inputs.extra_configs) read_comments(*file);
}

void SeveritySettings::read_comments(const SourceFile& file) {
    constexpr std::string_view kPrefix = "varsolve:";
    if (!has_text(file.text(), kPrefix)) return;
    const int last = static_cast<int>(file.lines().size());
    int target = last + 1;
    for (int number = last; number > 0; --number) {
        const std::string_view line = trim(file.line(number));
        if (!line.empty() && !line.starts_with('#')) target = number;
        const std::size_t start = line.find(kPrefix, line.find('#'));
        if (start == line.npos) continue;
        const std::string_view rest = line.substr(start + kPrefix.size());
        Comment comment{Span::of(file, number, line.substr(start, kPrefix.size())), target};
        for (const std::string_view part : split(rest.substr(0, rest.find('#')), ',')) {
            for (const std::string_view word : split_words(part)) {
                if (comment.level.empty()) {
                    comment.level = word;
                } else {
                    comment.rules.push_back(Span::of(file, number, word));
                }
            }
        }
        comments_.push_back(std::move(comment));
    }
}

bool SeveritySettings::apply(Finding& finding) const {
    std::optional<Severity> severity = finding.severity;
    if (const auto found = settings_.lint.find(finding.rule); found != settings_.lint.end())
        severity = found->second.severity;
    for (const Comment& comment : comments_) {
        if (comment.is_well_formed() &&
            std::ranges::count(comment.rules, finding.rule, &Span::text) > 0 &&
            finding.shows({comment.span.file, comment.target}))
            severity = parse_severity(comment.level);
    }
    finding.severity = severity.value_or(finding.severity);
    return severity.has_value();
}

}  // namespace varsolve
