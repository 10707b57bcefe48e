#pragma once

#include "feedstock/settings.hpp"
#include "lint/fault.hpp"

namespace varsolve {

/// What .varsolve.yaml and `# varsolve: LEVEL RULE...` comments say about each rule.
class SeveritySettings {
public:
    SeveritySettings(const Settings& settings, const Inputs& inputs);

    /// Sets the finding's severity. False if it is switched off.
    bool apply(Finding& finding) const;
    /// A warning for each setting or comment that names no rule.
    std::vector<Finding> mistakes(const RuleSet& rules) const;

private:
    struct Comment {
        Span span;
        /// The line that it speaks of: its own, or the next that is no comment.
        int target = 0;
        std::string level;
        Strings rules;
    };

    void read_comments(const SourceFile& file);

    const Settings& settings_;
    std::vector<Comment> comments_;
};

/// The names of the lint rules that are not in a RuleSet, in alphabetical order.
const Strings& lint_rule_names();

}  // namespace varsolve
