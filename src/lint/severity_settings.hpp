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
        /// The top-level key that this line is under.
        std::string_view key;
        std::string level;
        std::vector<Span> rules;
        /// Those of `rules` that the base does not have it for, where a change is being judged.
        /// They do not apply, unless the level is `error`.
        std::vector<Span> added;

        bool is_well_formed() const {
            return !rules.empty() && (level == "off" || parse_severity(level));
        }
    };
    const std::vector<Comment>& comments() const { return comments_; }

private:
    void add_comments(const SourceFile& file);

    const Settings& settings_;
    std::vector<Comment> comments_;
};

}  // namespace varsolve
