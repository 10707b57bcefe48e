#include "lint/severity_settings.hpp"

#include <fmt/core.h>

#include "base/spelling.hpp"

namespace varsolve {
namespace {

Finding unknown_rule(const Strings& known, Span where, const std::string& name) {
    Finding finding{"invalid-setting",
                    Severity::Warning,
                    fmt::format("there is no rule {}", name),
                    {where, name}};
    for (const std::string& rule : known) {
        if (same_but_for_punctuation(rule, name) || one_slip_apart(rule, name))
            finding.where.label = fmt::format("did you mean {}?", rule);
    }
    return finding;
}

}  // namespace

const Strings& lint_rule_names() {
    static const Strings names = [] {
        const auto words = split_words(
            "ambiguous-ordering channel-conflict channel-gap channel-raises-glibc "
            "channel-stale channel-unknown conflicting-pins cuda-arch-unsupported duplicate-jobs "
            "flow-list-as-selector hash-dependent-result ignored-config ignored-selector "
            "invalid-config invalid-forge-config invalid-job-name invalid-key-name "
            "invalid-migrator "
            "invalid-recipe invalid-selector invalid-setting invalid-template invalid-yaml "
            "migrator-conflict migrator-drops-row migrator-missing-key migrator-no-effect "
            "migrator-not-in-pinning migrator-overrides-config migrator-replaced "
            "migrator-timestamp-mismatch migrator-unknown-key misspelled-key "
            "misspelled-platform mixed-row "
            "newest-build-drops-cuda no-cuda-jobs no-jobs ordering-misses-value "
            "overlapping-zip-groups partial-zip-override platform-not-enabled repeated-key "
            "selector-cannot-see-variant selector-never-true selector-type-mismatch "
            "selector-unknown-name stale-use-local unordered-values zip-key-missing "
            "zip-length-mismatch zip-override-ignored ");
        return Strings(words.begin(), words.end());
    }();
    return names;
}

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
        std::string_view rest = line.substr(start + kPrefix.size());
        const std::string text = replace_all(rest.substr(0, rest.find('#')), ",", " ");
        Comment comment{{&file, number}, target};
        for (const std::string_view word : split_words(text)) comment.rules.emplace_back(word);
        if (!comment.rules.empty()) {
            comment.level = comment.rules[0];
            comment.rules.erase(comment.rules.begin());
        }
        comments_.push_back(std::move(comment));
    }
}

bool SeveritySettings::apply(Finding& finding) const {
    std::optional<Severity> severity = finding.severity;
    if (const auto found = settings_.lint.find(finding.rule); found != settings_.lint.end())
        severity = found->second.severity;
    for (const Comment& comment : comments_) {
        const auto is_there = [&](const Label& span) {
            return span.origin() == Span{comment.span.file, comment.target};
        };
        if (contains(comment.rules, finding.rule) &&
            (comment.level == "off" || parse_severity(comment.level)) &&
            (is_there(finding.where) || std::ranges::any_of(finding.culprits, is_there)))
            severity = parse_severity(comment.level);
    }
    finding.severity = severity.value_or(finding.severity);
    return severity.has_value();
}

std::vector<Finding> SeveritySettings::mistakes(const RuleSet& rules) const {
    std::vector<Finding> findings;
    if (settings_.lint.empty() && comments_.empty()) return findings;
    Strings known = lint_rule_names();
    for (const RuleSet& set : {rules, RuleSet()})
        std::ranges::copy(set.names(), std::back_inserter(known));
    for (const auto& [name, setting] : settings_.lint) {
        if (!contains(known, name)) findings.push_back(unknown_rule(known, setting.span, name));
    }
    for (const Comment& comment : comments_) {
        if (comment.rules.empty() || (comment.level != "off" && !parse_severity(comment.level))) {
            findings.push_back({"invalid-setting",
                                Severity::Warning,
                                "this comment is not of the form `# varsolve: LEVEL RULE`",
                                {comment.span, "varsolve:"},
                                {},
                                {"LEVEL is off, note, warning or error"}});
            continue;
        }
        for (const std::string& name : comment.rules) {
            if (!contains(known, name)) findings.push_back(unknown_rule(known, comment.span, name));
        }
    }
    return findings;
}

}  // namespace varsolve
