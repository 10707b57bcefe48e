#pragma once

#include "feedstock/inputs.hpp"
#include "feedstock/settings.hpp"
#include "lint/fault.hpp"

namespace varsolve {

/// What .varsolve.yaml and `# varsolve: LEVEL RULE...` comments say about each rule.
class SeveritySettings {
public:
    SeveritySettings(const Settings& settings, const Inputs& inputs);

    /// Sets the finding's severity. False if it is switched off.
    bool apply(Finding& finding) const;

    struct Comment {
        /// Of its `varsolve:`.
        Span span;
        /// The line that it speaks of: its own, or the next that is no comment.
        int target = 0;
        std::string level;
        std::vector<Span> rules;

        bool is_well_formed() const {
            return !rules.empty() && (level == "off" || parse_severity(level));
        }
    };
    const std::vector<Comment>& comments() const { return comments_; }

private:
    void read_comments(const SourceFile& file);

    const Settings& settings_;
    std::vector<Comment> comments_;
};

}  // namespace varsolve
