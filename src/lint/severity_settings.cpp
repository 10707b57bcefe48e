#include "lint/severity_settings.hpp"

#include <set>

namespace varsolve {
namespace {

using Comment = SeveritySettings::Comment;

/// From the last line to the first.
std::vector<Comment> comments_in(const SourceFile& file) {
    constexpr std::string_view kPrefix = "varsolve:";
    std::vector<Comment> comments;
    if (!has_text(file.text(), kPrefix)) return comments;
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
        comments.push_back(std::move(comment));
    }
    std::string_view key;
    int number = 0;
    for (auto comment = comments.rbegin(); comment != comments.rend(); ++comment) {
        while (number < comment->target) {
            const std::string_view line = file.line(++number);
            if (!line.empty() && is_word(line.front())) key = line.substr(0, line.find(':'));
        }
        comment->key = key;
    }
    return comments;
}

/// What a comment says of one rule, and of which line under which key. It stays the same when lines
/// move, and does not when the comment is put on another line.
Strings meaning_of(const Comment& comment, const Span& rule) {
    const SourceFile& file = *comment.span.file;
    std::string_view line = file.line(comment.target);
    if (comment.span.line == comment.target) line = line.substr(0, comment.span.column - 1);
    Strings meaning{comment.level, std::string(rule.text()), std::string(comment.key)};
    for (const std::string_view word : split_words(line)) meaning.emplace_back(word);
    return meaning;
}

void mark_added(std::vector<Comment>& comments, const SourceFile* before) {
    std::multiset<Strings> known;
    for (const Comment& old : before != nullptr ? comments_in(*before) : std::vector<Comment>()) {
        for (const Span& rule : old.rules) known.insert(meaning_of(old, rule));
    }
    for (auto comment = comments.rbegin(); comment != comments.rend(); ++comment) {
        for (const Span& rule : comment->rules) {
            if (!known.extract(meaning_of(*comment, rule))) comment->added.push_back(rule);
        }
    }
}

bool applies_to(const Comment& comment, const Finding& finding) {
    const auto names_rule = [&](const std::vector<Span>& rules) {
        return std::ranges::count(rules, finding.rule, &Span::text);
    };
    return comment.is_well_formed() &&
           names_rule(comment.rules) > (comment.level == "error" ? 0 : names_rule(comment.added)) &&
           finding.shows({comment.span.file, comment.target});
}

}  // namespace

SeveritySettings::SeveritySettings(const Settings& settings, const Inputs& inputs)
    : settings_(settings) {
    for (const FilePtr& file :
         {inputs.recipe, inputs.local_config, inputs.variants_yaml, inputs.forge_config}) {
        if (file) add_comments(*file);
    }
    for (const FilePtr& file : inputs.migrators) add_comments(*file);
    for (const FilePtr& file : inputs.extra_configs) add_comments(*file);
}

void SeveritySettings::add_comments(const SourceFile& file) {
    std::vector<Comment> comments = comments_in(file);
    if (settings_.change && file.owner() == Owner::Feedstock) {
        const auto before = settings_.change->before.find(file.path());
        mark_added(comments,
                   before != settings_.change->before.end() ? before->second.get() : nullptr);
    }
    append(comments_, std::move(comments));
}

bool SeveritySettings::apply(Finding& finding) const {
    std::optional<Severity> severity = finding.severity;
    if (const auto found = settings_.lint.find(finding.rule); found != settings_.lint.end())
        severity = found->second.severity;
    for (const Comment& comment : comments_) {
        if (applies_to(comment, finding)) severity = parse_severity(comment.level);
    }
    finding.severity = severity.value_or(finding.severity);
    return severity.has_value();
}

}  // namespace varsolve
